#include "bots/voronoi/unit_index.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <limits>
#include <numeric>

#include "voronoi/rules.hpp"

namespace landgrab::voronoi {
namespace {

constexpr int leaf_units = 32;
constexpr int no_unit = std::numeric_limits<int>::max();
constexpr double unbounded = std::numeric_limits<double>::infinity();

Point lower_corner(Point a, Point b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
Point upper_corner(Point a, Point b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }

}  // namespace

Army enemies_of(const Armies& armies, int own_seat) {
  Army enemies;
  for (int seat = 0; seat < seats; ++seat) {
    if (seat != own_seat) enemies.insert(enemies.end(), armies[seat].begin(), armies[seat].end());
  }
  return enemies;
}

UnitIndex::UnitIndex(std::span<const Unit> units, Metric metric)
    : units_(units),
      metric_(metric),
      order_(units.size()),
      leaf_of_(units.size()),
      nodes_(4 * units.size() / leaf_units + 4) {
  std::iota(order_.begin(), order_.end(), 0);
  build(1, 0, static_cast<int>(units.size()));
}

void UnitIndex::fit_to_units(Node& node) const {
  node = {node.begin, node.end, {unbounded, unbounded}, {-unbounded, -unbounded}, no_unit};
  for (int at = node.begin; at < node.end; ++at) {
    node.low = lower_corner(node.low, place_of(units_[order_[at]]));
    node.high = upper_corner(node.high, place_of(units_[order_[at]]));
    node.first = std::min(node.first, order_[at]);
  }
}

void UnitIndex::build(int node, int begin, int end) {
  nodes_[node] = {begin, end};
  fit_to_units(nodes_[node]);
  if (end - begin <= leaf_units) {
    for (int at = begin; at < end; ++at) leaf_of_[order_[at]] = node;
    return;
  }
  const Point extent = nodes_[node].high - nodes_[node].low;
  const auto axis = extent.x > extent.y ? &Unit::x : &Unit::y;
  const int middle = (begin + end) / 2;
  std::nth_element(order_.begin() + begin, order_.begin() + middle, order_.begin() + end,
                   [&](int a, int b) { return units_[a].*axis < units_[b].*axis; });
  build(2 * node, begin, middle);
  build(2 * node + 1, middle, end);
}

double UnitIndex::measure(Point offset) const {
  return metric_ == Metric::distance ? offset.length() : dot(offset, offset);
}

UnitIndex::Candidate UnitIndex::bound(int node, Point to) const {
  const Node& box = nodes_[node];
  return {measure(upper_corner(box.low, lower_corner(box.high, to)) - to), box.first};
}

void UnitIndex::search(int node, Point to, Candidate& best) const {
  const Node& here = nodes_[node];
  if (here.end - here.begin <= leaf_units) {
    for (int at = here.begin; at < here.end; ++at) {
      const Candidate unit{measure(place_of(units_[order_[at]]) - to), order_[at]};
      if (unit.beats(best)) best = unit;
    }
    return;
  }
  const std::array bounds{bound(2 * node, to), bound(2 * node + 1, to)};
  const int nearer = bounds[1].beats(bounds[0]) ? 1 : 0;
  for (const int side : {nearer, 1 - nearer}) {
    if (bounds[side].beats(best)) search(2 * node + side, to, best);
  }
}

const Unit* UnitIndex::nearest(Point to) const {
  Candidate best{unbounded, no_unit};
  search(1, to, best);
  return best.index == no_unit ? nullptr : &units_[best.index];
}

void UnitIndex::remove(const Unit& unit) {
  const auto index = static_cast<int>(&unit - units_.data());
  Node& leaf = nodes_[leaf_of_[index]];
  const auto found = std::find(order_.begin() + leaf.begin, order_.begin() + leaf.end, index);
  assert(found != order_.begin() + leaf.end);
  *found = order_[--leaf.end];
  fit_to_units(leaf);
  for (int node = leaf_of_[index] / 2; node > 0; node /= 2) {
    const Node& left = nodes_[2 * node];
    const Node& right = nodes_[2 * node + 1];
    nodes_[node].low = lower_corner(left.low, right.low);
    nodes_[node].high = upper_corner(left.high, right.high);
    nodes_[node].first = std::min(left.first, right.first);
  }
}

}  // namespace landgrab::voronoi
