#include "bots/voronoi/grandmaster/scene.hpp"

#include <algorithm>

namespace landgrab::voronoi {
namespace {

constexpr float far_away = 1e4F;

/// The risk of a passage of that width, in cells. A negative width is a cut.
float risk_of_passage(float passage) {
  // Every link costs a little, so that no path has a loop.
  constexpr float least = 0.002F;
  if (passage <= 0) return 1 + std::min(3.0F, -passage / 2);
  return least + 4 / ((2 + passage) * (2 + passage));
}

/// The stretch of the bisector between two friends that is nearer to them than to any enemy. Supply
/// passes between them for as long as some of it is left.
class Passage {
 public:
  Passage(Vector one, Vector other, float size)
      : middle_((one + other) * 0.5F),
        along_((other - one).unit().facing(1)),
        radius_squared_((one - middle_).squared()) {
    bound(-middle_.x, -along_.x);
    bound(-middle_.y, -along_.y);
    bound(middle_.x - size, along_.x);
    bound(middle_.y - size, along_.y);
  }

  void add_enemy(Vector site) {
    const Vector offset = site - middle_;
    bound(radius_squared_ - offset.squared(), 2 * offset.dot(along_));
  }

  float length() const { return high_ - low_; }

 private:
  /// Keeps the part where constant + slope * t is negative.
  void bound(float constant, float slope) {
    const float limit = -constant / std::max(std::abs(slope), 1e-3F);
    high_ = std::min(high_, slope > 0 ? limit : far_away);
    low_ = std::max(low_, slope > 0 ? -far_away : -limit);
  }

  Vector middle_;
  Vector along_;
  float radius_squared_;
  float low_ = -40;
  float high_ = 40;
};

}  // namespace

int sector_of(Vector offset) {
  const bool lower_half = offset.y < 0 || (offset.y == 0 && offset.x < 0);
  const bool second_quarter = (lower_half ? -offset.x : offset.x) <= 0;
  const float across = std::abs(offset.x);
  const float down = std::abs(offset.y);
  const bool second_eighth = second_quarter ? across >= down : down >= across;
  return (lower_half ? 4 : 0) + (second_quarter ? 2 : 0) + (second_eighth ? 1 : 0);
}

Vector unit_heading(int heading) {
  constexpr std::array<float, 5> cosines{1, 0.9238795F, 0.7071068F, 0.3826834F, 0};
  return Vector{cosines[heading % 4], cosines[4 - heading % 4]}.facing(4 - heading / 4);
}

void Scene::survey() {
  around.resize(units.size());
  for (int seat = 0; seat < max_seats; ++seat) watch_home(seat);
  for (int unit = 0; unit < count(); ++unit) find_neighbours(unit);
  for (int unit = 0; unit < count(); ++unit) measure_links(unit);
  for (bool changed = true; changed;) {
    changed = false;
    // Newer units tend to be nearer to home.
    for (int unit = count() - 1; unit >= 0; --unit) changed |= shorten_path(unit);
  }
  for (const Surroundings& own : around) {
    for (int next = own.parent; next >= 0; next = around[next].parent) ++around[next].dependents;
  }
}

void Scene::watch_home(int seat) {
  const Vector place{seat >= 2 ? size - 0.5F : 0.5F, seat == 1 || seat == 2 ? size - 0.5F : 0.5F};
  HomeWatch home{place, 0, 0, far_away, far_away, far_away};
  for (int unit = 0; unit < count(); ++unit) {
    const float range = (units[unit].place - place).length();
    if (units[unit].seat != seat) {
      if (range < home.intruder_range) home.intruder = unit;
      home.intruder_range = std::min(home.intruder_range, range);
    } else {
      if (range < home.guard_range) home.guard = unit;
      home.second_guard_range =
          std::min(home.second_guard_range, std::max(home.guard_range, range));
      home.guard_range = std::min(home.guard_range, range);
    }
  }
  homes[seat] = home;
}

void Scene::find_neighbours(int unit) {
  const SceneUnit self = units[unit];
  Surroundings& found = around[unit];
  // Allies' sectors, and then enemies'.
  std::array<float, 2 * sector_count> least{};
  for (float& squared : least) squared = far_away * far_away;
  for (int sector = 0; sector < sector_count; ++sector)
    found.allies[sector] = found.enemies[sector] = -1;
  float nearest = far_away * far_away;
  for (int other = 0; other < count(); ++other) {
    const Vector offset = units[other].place - self.place;
    const float squared = offset.squared();
    const bool is_enemy = units[other].seat != self.seat;
    const int sector = sector_of(offset);
    float& best = least[sector + (is_enemy ? sector_count : 0)];
    if (squared >= best || (!is_enemy && squared < 1e-6F)) continue;
    best = squared;
    (is_enemy ? found.enemies : found.allies)[sector] = static_cast<std::int16_t>(other);
    if (!is_enemy || squared >= nearest) continue;
    nearest = squared;
    found.nearest_enemy = static_cast<std::int16_t>(other);
  }
}

Outline Scene::outline(int unit) const {
  const Vector site = units[unit].site();
  Outline lines{};
  std::array<Vector, heading_count> headings{};
  for (int heading = 0; heading < heading_count; ++heading) {
    const Vector way = headings[heading] = unit_heading(heading);
    const float across = std::max(-way.x / site.x, way.x / (size - site.x));
    const float down = std::max(-way.y / site.y, way.y / (size - site.y));
    lines.wall[heading] = std::max(across, down);
  }
  const auto add = [&](int other, std::array<float, heading_count>& nearness) {
    if (other < 0) return;
    const Vector offset = units[other].site() - site;
    const Vector pole = offset * (2 / (offset.squared() + 1e-3F));
    for (int heading = 0; heading < heading_count; ++heading)
      nearness[heading] = std::max(nearness[heading], pole.dot(headings[heading]));
  };
  for (int sector = 0; sector < sector_count; ++sector) {
    add(around[unit].allies[sector], lines.ally);
    add(around[unit].enemies[sector], lines.enemy);
  }
  return lines;
}

void Scene::measure_links(int unit) {
  Surroundings& own = around[unit];
  for (int sector = 0; sector < sector_count; ++sector) {
    const int ally = own.allies[sector];
    if (ally < 0) continue;
    Passage passage(units[unit].site(), units[ally].site(), size);
    for (int index = 0; index < 2 * sector_count; ++index) {
      const int enemy = around[index < sector_count ? unit : ally].enemies[index % sector_count];
      if (enemy >= 0) passage.add_enemy(units[enemy].site());
    }
    own.link_risks[sector] = risk_of_passage(passage.length());
  }

  const Outline lines = outline(unit);
  own.support = own.area = 0;
  for (int heading = 0; heading < heading_count; ++heading) {
    const float other = std::max(lines.enemy[heading], lines.wall[heading]);
    const float nearness = std::max(other, lines.ally[heading]);
    own.support += lines.ally[heading] > other ? 1.0F / heading_count : 0;
    // NOLINTNEXTLINE(modernize-use-std-numbers): the network was trained with this value.
    own.area += 3.14159F / heading_count / (nearness * nearness);
  }

  const HomeWatch& home = homes[units[unit].seat];
  own.risk = own.first_risk =
      risk_of_passage(home.intruder_range - (units[unit].place - home.place).length());
  own.parent = -1;
  own.dependents = 0;
}

bool Scene::shorten_path(int unit) {
  Surroundings& own = around[unit];
  bool changed = false;
  for (int sector = 0; sector < sector_count; ++sector) {
    const std::int16_t ally = own.allies[sector];
    if (ally < 0) continue;
    const float risk = around[ally].risk + own.link_risks[sector];
    if (risk >= own.risk) continue;
    own.risk = risk;
    own.first_risk = own.link_risks[sector];
    own.parent = ally;
    changed = true;
  }
  return changed;
}

}  // namespace landgrab::voronoi
