#include "bots/voronoi/grandmaster/reserves.hpp"

#include <algorithm>
#include <utility>

#include "bots/voronoi/common/target_selector.hpp"
#include "bots/voronoi/common/unit_plans.hpp"

namespace landgrab::voronoi {
namespace {

/// In cells: the side of a sector, and how near to its sector a reserve has arrived.
constexpr int sector_side = 6;
constexpr double arrival_range = 4;
/// How far a unit counts towards a sector's need, as a share of the board's side.
constexpr double influence_range = 0.16;
/// The units of ours that each enemy calls for. Matching their numbers would leave too few for the
/// places where they are thin.
constexpr double units_per_enemy = 0.3;
/// The share of our army by which a sector's need rises, for each board's side that it is nearer
/// to our home.
constexpr double defence_share = 0.15;
/// The march that one unit of need is worth in an army of 20, as a share of the board's side.
constexpr double march_per_need = 0.08;
/// The extra cells that a reserve would rather walk than turn through a right angle.
constexpr double turning_cost = 8;
/// In cells. The network moves a unit that is nearer to an enemy than the first. One that is not in
/// the scene waits at the second.
constexpr double front_range = 6;
constexpr double waiting_range = 4;

/// Our border, as points a few cells apart, each with the number of units that it lacks.
class Sectors {
 public:
  Sectors(const State& state, int seat) : size_(state.rules().size) {
    const Bitboard& ours = state.territory().controlled[seat];
    Bitboard seen{};
    for (const Cell cell : border_of(ours, size_)) {
      const Cell square{cell.x / sector_side, cell.y / sector_side};
      if (!seen.has(square)) sectors_.push_back({centre_of(cell)});
      seen.add(square);
    }
    if (sectors_.empty()) sectors_.push_back({centre_of(state.rules().home(seat))});
  }

  void add_need_around(Point place, double units) {
    const double range = influence_range * size_;
    for (Sector& sector : sectors_) {
      const Point offset = sector.place - place;
      sector.need += units * std::max(0.0, 1 - dot(offset, offset) / (range * range));
    }
  }

  /// The need falls by `units` for each board's side of distance, up to `limit` sides.
  void add_need_towards(Cell home, double units, double limit) {
    for (Sector& sector : sectors_)
      sector.need -= units * std::min(limit, distance(sector.place, centre_of(home)) / size_);
  }

  Point best_for(Point reserve, Point heading, double army) const {
    const double cells_per_need = march_per_need * size_ / std::max(army / 20, 0.5);
    const auto worth = [&](const Sector& sector) {
      const Point direction = advanced(reserve, sector.place) - reserve;
      return cells_per_need * sector.need - distance(reserve, sector.place) +
             turning_cost * dot(heading, direction);
    };
    return std::ranges::max_element(sectors_, {}, worth)->place;
  }

 private:
  struct Sector {
    Point place;
    double need = 0;
  };

  int size_;
  std::vector<Sector> sectors_;
};

/// The step, bent so that it ends no nearer to the enemy than the waiting range.
Point keeping_back(Point step, Point to_enemy) {
  const double range = to_enemy.length();
  if (range > waiting_range + 1) return step;
  const Point towards = to_enemy * (1 / (range + 1e-6));
  const double excess = std::max(0.0, waiting_range - range + dot(step, towards));
  return advanced({}, step - towards * excess);
}

}  // namespace

void Reserves::assign(const State& state, int seat, const SceneTracker& tracker, double focus) {
  const Rules& rules = state.rules();
  const Scene& scene = tracker.scene();
  const std::vector<SceneTracker::Track>& tracks = tracker.tracks(seat);
  const auto army = static_cast<double>(tracks.size());
  const HomeWatch& home = scene.homes[seat];
  const bool needs_guard = home.intruder_range - home.guard_range < scene.size / 4;

  const std::vector<Duty> known = std::exchange(duties_, {});
  std::vector<int> marching;
  for (const SceneTracker::Track& track : tracks) {
    const bool is_exposed = track.is_kept && scene.around[track.in_scene].is_exposed;
    const bool is_needed = is_exposed || track.to_enemy.length() < front_range ||
                           (needs_guard && track.in_scene == home.guard);
    const auto old = std::ranges::lower_bound(known, track.id, {}, &Duty::id);
    const bool marched = !is_exposed && old != known.end() && old->id == track.id;
    if (!is_exposed) marching.push_back(static_cast<int>(duties_.size()));
    duties_.push_back({track.id, track.is_kept && is_needed, marched ? old->march : Point{}});
  }
  victim_ = easiest_victim(state, seat, victim_);
  if (marching.empty()) return;

  Sectors sectors(state, seat);
  sectors.add_need_towards(rules.home(seat), defence_share * army, 0.5);
  // An attack needs days to pay.
  const double time = std::min(1.0, (rules.days - state.day()) / (1.0 * rules.size));
  if (victim_ != nobody) sectors.add_need_towards(rules.home(victim_), time * focus * army, 2);
  for (int other = 0; other < seats; ++other) {
    for (const SceneTracker::Track& track : tracker.tracks(other)) {
      if (other != seat) sectors.add_need_around(track.place, units_per_enemy);
      if (other == seat && track.is_kept && scene.around[track.in_scene].is_exposed)
        sectors.add_need_around(track.place, -1);
    }
  }

  // Those that are nearest to the front choose first.
  std::ranges::stable_sort(
      marching, {}, [&](int index) { return dot(tracks[index].to_enemy, tracks[index].to_enemy); });
  for (const int index : marching) {
    const SceneTracker::Track& track = tracks[index];
    Duty& duty = duties_[index];
    const Point sector = sectors.best_for(track.place, duty.march, army);
    sectors.add_need_around(sector, -1);
    const bool has_arrived = distance(sector, track.place) < arrival_range;
    duty.march = advanced({}, has_arrived ? track.to_enemy : sector - track.place);
    if (!duty.is_at_front) duty.march = keeping_back(duty.march, track.to_enemy);
  }
}

}  // namespace landgrab::voronoi
