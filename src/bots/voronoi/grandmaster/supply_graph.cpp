#include "bots/voronoi/grandmaster/supply_graph.hpp"

#include <algorithm>
#include <cassert>
#include <cstdint>

namespace landgrab::voronoi {
namespace {

/// A smaller rise in safety is not worth following through the graph.
constexpr float least_rise = 0.002F;

}  // namespace

float LinkModel::chance(float margin) const {
  const float danger = std::clamp((safe - margin) / (safe + lost), 0.0F, 1.0F);
  return 1 - danger * danger * danger * danger;
}

void SupplyGraph::reset(Site home, int size, LinkModel model,
                        const std::array<const Sites*, 3>& enemies) {
  home_ = home;
  size_ = size;
  model_ = model;
  enemies_ = enemies;
  sites_.clear();
  values_.clear();
  home_distances_.clear();
  for (auto& edges : edges_) edges.clear();
  links_.clear();
  ends_.clear();
  chances_.clear();
}

void SupplyGraph::add(Site site, float value) {
  sites_.push_back(site);
  values_.push_back(value);
  home_distances_.push_back(distance(site, home_));
  if (std::ssize(edges_) < sites_.count) edges_.emplace_back();
}

void SupplyGraph::connect_all() {
  for (int unit = 0; unit < sites_.count; ++unit) {
    if (sites_[unit] != off_board) connect(unit);
  }
  find_nearest_enemy();
  find_best_paths();
}

std::array<int, 8> SupplyGraph::neighbours(Site site, int except) const {
  // A key holds the squared distance above the index. Units off the board are beyond `none`.
  constexpr int index_bits = 16;
  constexpr std::int64_t none = std::int64_t{1} << (20 + index_bits);
  assert(sites_.count <= 1 << index_bits);
  std::array<std::int64_t, 8> keys{};
  keys.fill(none);
  for (int unit = 0; unit < sites_.count; ++unit) {
    const float dx = sites_.x[unit] - site.x;
    const float dy = sites_.y[unit] - site.y;
    const int octant = (dx > 0 ? 1 : 0) + (dy > 0 ? 2 : 0) + (std::abs(dx) > std::abs(dy) ? 4 : 0);
    const auto squared = static_cast<std::int64_t>(dx * dx + dy * dy);
    keys[octant] = std::min(keys[octant], unit == except ? none : squared << index_bits | unit);
  }
  std::ranges::sort(keys);
  std::array<int, 8> units{};
  std::ranges::transform(keys, units.begin(), [](std::int64_t key) {
    return key == none ? -1 : static_cast<int>(key % (1 << index_bits));
  });
  return units;
}

void SupplyGraph::connect(int unit) {
  for (const int other : neighbours(sites_[unit], unit)) {
    if (other < 0) break;
    if (std::ranges::find(edges_[unit], other, &Edge::unit) != edges_[unit].end()) continue;
    const auto link = static_cast<int>(ends_.size());
    links_.push_back(sites_[unit], sites_[other]);
    ends_.push_back({unit, other});
    chances_.push_back(0);
    measure(link);
    edges_[unit].push_back({other, link});
    edges_[other].push_back({unit, link});
  }
}

void SupplyGraph::set_angles(int link, const Angles& angles) {
  links_.set(link, angles);
  chances_[link] = model_.chance(margin_of(angles));
}

void SupplyGraph::measure(int link) {
  set_angles(link, measure_angles(links_.from[link], links_.to[link], enemies_, size_));
}

void SupplyGraph::find_nearest_enemy() {
  enemy_distance_ = 1000;
  for (const Sites* enemies : enemies_) {
    for (int unit = 0; unit < enemies->count; ++unit)
      enemy_distance_ = std::min(enemy_distance_, distance((*enemies)[unit], home_));
  }
}

// Home is a race between two units, which the nearer one cannot lose. A lead in that race is
// therefore safer than the same margin on a link.
float SupplyGraph::chance_of_home(float own_distance, float enemy_distance) const {
  return model_.chance(1.5F * (enemy_distance - own_distance));
}

// Dijkstra's algorithm, for the greatest product.
void SupplyGraph::find_best_paths() {
  safety_.clear();
  parents_.assign(sites_.count, {});
  order_.clear();
  pending_.clear();
  for (int unit = 0; unit < sites_.count; ++unit) {
    safety_.push_back(chance_of_home(home_distances_[unit], enemy_distance_));
    if (safety_[unit] > 0) pending_.push_back(unit);
  }
  while (!pending_.empty()) {
    // Most units are quite safe, so a scan that stops at the first of those beats a heap.
    auto best = pending_.begin();
    for (auto next = best + 1; next != pending_.end() && safety_[*best] < 1; ++next) {
      if (safety_[*next] > safety_[*best]) best = next;
    }
    const int unit = std::exchange(*best, pending_.back());
    pending_.pop_back();
    order_.push_back(unit);
    for (const Edge edge : edges_[unit]) {
      const float through = safety_[unit] * chances_[edge.link];
      if (through <= safety_[edge.unit]) continue;
      if (safety_[edge.unit] == 0) pending_.push_back(edge.unit);
      safety_[edge.unit] = through;
      parents_[edge.unit] = {unit, edge.link};
    }
  }
  trial_ = safety_;
}

bool SupplyGraph::is_on_a_best_path(int link) const {
  return parents_[ends_[link][0]].link == link || parents_[ends_[link][1]].link == link;
}

void SupplyGraph::remove(int unit) {
  sites_.set(unit, off_board);
  home_distances_[unit] = distance(off_board, home_);
  for (const Edge edge : edges_[unit]) {
    std::erase_if(edges_[edge.unit], [unit](Edge back) { return back.unit == unit; });
    // The unit may have hidden another neighbour from one that depended on it.
    if (parents_[edge.unit].unit == unit) connect(edge.unit);
  }
  edges_[unit].clear();
  find_best_paths();
}

void SupplyGraph::insert(int unit, Site site) {
  assert(sites_[unit] == off_board);
  sites_.set(unit, site);
  home_distances_[unit] = distance(site, home_);
  connect(unit);
  find_best_paths();
}

float SupplyGraph::gain_from_unit(Site site) {
  const std::array<int, 8> near = neighbours(site, -1);
  const auto count = std::ranges::find(near, -1) - near.begin();
  // Measuring a link is the main cost, so only those that can matter are measured.
  const auto chance = [&](int unit) {
    return model_.chance(margin_of(measure_angles(site, sites_[unit], enemies_, size_)));
  };
  float own = chance_of_home(distance(site, home_), enemy_distance_);
  for (const int unit : std::span(near).first(count)) {
    if (safety_[unit] > own + least_rise) own = std::max(own, safety_[unit] * chance(unit));
  }

  float gain = own - 1;
  pending_.clear();
  const auto raise = [&](int unit, float safety) {
    if (safety <= trial_[unit] + least_rise) return;
    gain += safety - std::exchange(trial_[unit], safety);
    pending_.push_back(unit);
  };
  for (const int unit : std::span(near).first(count)) {
    if (own > safety_[unit] + least_rise) raise(unit, own * chance(unit));
  }
  for (std::size_t next = 0; next < pending_.size();) {
    const int unit = pending_[next++];
    for (const Edge edge : edges_[unit]) raise(edge.unit, trial_[unit] * chances_[edge.link]);
  }
  for (const int unit : pending_) trial_[unit] = safety_[unit];
  return gain;
}

bool SupplyGraph::changes_paths(int link, float old_chance) const {
  if (chances_[link] < old_chance) return is_on_a_best_path(link);
  const auto [low, high] = std::minmax(safety_[ends_[link][0]], safety_[ends_[link][1]]);
  return high * chances_[link] > low;
}

void SupplyGraph::enemy_removed(Site site) {
  bool paths_change = distance(site, home_) <= enemy_distance_;
  if (paths_change) find_nearest_enemy();
  links_.find_threatened(site, threats_);
  for (const Links::Threat& threat : threats_) {
    const float old_chance = chances_[threat.link];
    measure(threat.link);
    paths_change = paths_change || changes_paths(threat.link, old_chance);
  }
  if (paths_change) find_best_paths();
}

void SupplyGraph::enemy_inserted(Site site) {
  bool paths_change = distance(site, home_) < enemy_distance_;
  if (paths_change) enemy_distance_ = distance(site, home_);
  links_.find_threatened(site, threats_);
  for (const auto& [link, angles] : threats_) {
    const float old_chance = chances_[link];
    set_angles(link, angles);
    paths_change = paths_change || changes_paths(link, old_chance);
  }
  if (paths_change) find_best_paths();
}

float SupplyGraph::loss_to_enemy(Site site) {
  if (order_.empty()) return 0;
  const float enemy_distance = std::min(enemy_distance_, distance(site, home_));
  bool paths_change = enemy_distance < enemy_distance_;
  links_.find_threatened(site, threats_);
  old_chances_.clear();
  for (const auto& [link, angles] : threats_) {
    const float chance = model_.chance(margin_of(angles));
    if (chance >= chances_[link]) continue;
    old_chances_.emplace_back(link, std::exchange(chances_[link], chance));
    paths_change = paths_change || is_on_a_best_path(link);
  }
  const float loss = paths_change ? loss_with_weaker_links(enemy_distance) : 0;
  for (const auto& [link, chance] : old_chances_) chances_[link] = chance;
  return loss;
}

// First each unit keeps its old path. Then those that have lost safety look for a detour.
float SupplyGraph::loss_with_weaker_links(float enemy_distance) {
  pending_.clear();
  for (const int unit : order_) {
    const Edge parent = parents_[unit];
    const float through = parent.unit < 0 ? 0 : trial_[parent.unit] * chances_[parent.link];
    if (through >= safety_[unit]) continue;
    trial_[unit] = std::max(through, chance_of_home(home_distances_[unit], enemy_distance));
    if (trial_[unit] < safety_[unit]) pending_.push_back(unit);
  }
  for (bool again = true; again;) {
    again = false;
    for (const int unit : pending_) {
      float best = trial_[unit];
      for (const Edge edge : edges_[unit])
        best = std::max(best, trial_[edge.unit] * chances_[edge.link]);
      again = again || best > trial_[unit] + least_rise;
      trial_[unit] = best;
    }
  }
  float loss = 0;
  for (const int unit : pending_)
    loss += values_[unit] * (safety_[unit] - std::exchange(trial_[unit], safety_[unit]));
  return loss;
}

}  // namespace landgrab::voronoi
