// The kernels use only operations that IEEE 754 rounds exactly, and reduce only by taking maxima,
// so every instruction set gives the same bits, and a seed the same game.

#include "bots/voronoi/grandmaster/supply_link.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bots/voronoi/grandmaster/supply_link.cpp"
#include <hwy/foreach_target.h>
// The order matters: foreach_target.h includes this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace landgrab::voronoi::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, Sites::lanes> floats;
constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));
using Floats = hn::Vec<decltype(floats)>;

struct Places {
  Floats x;
  Floats y;
};

HWY_INLINE Places load(const Sites& sites, int first) {
  return {hn::LoadU(floats, &sites.x[first]), hn::LoadU(floats, &sites.y[first])};
}

HWY_INLINE Places repeat(Site site) { return {hn::Set(floats, site.x), hn::Set(floats, site.y)}; }

/// The Angles that each lane's enemy alone has on that lane's link.
HWY_INLINE std::array<Floats, 4> angles_from(Places enemy, Places from, Places to,
                                             Floats widening) {
  const Places a{hn::Sub(from.x, enemy.x), hn::Sub(from.y, enemy.y)};
  const Places b{hn::Sub(to.x, enemy.x), hn::Sub(to.y, enemy.y)};
  const Floats dot = hn::Add(hn::Mul(a.x, b.x), hn::Mul(a.y, b.y));
  const Floats cross = hn::Sub(hn::Mul(a.x, b.y), hn::Mul(a.y, b.x));
  // The small term is for an enemy that stands on an end of the link.
  const Floats norm = hn::Add(hn::Add(hn::Abs(dot), hn::Abs(cross)), hn::Set(floats, 0.01F));
  const Floats scale = hn::Div(hn::Set(floats, 1), norm);
  const Floats now = hn::Neg(hn::Mul(dot, scale));
  const Floats later = hn::Mul(hn::Sub(widening, dot), scale);
  const auto left = hn::Gt(cross, hn::Zero(floats));
  const Floats none = hn::Set(floats, -2);
  return {hn::IfThenElse(left, now, none), hn::IfThenElse(left, none, now),
          hn::IfThenElse(left, later, none), hn::IfThenElse(left, none, later)};
}

}  // namespace

void widen_angles(Site from, Site to, float widening, std::span<const Sites* const> enemies,
                  Angles& angles) {
  std::array<Floats, 4> widest;
#pragma GCC unroll 4
  for (int kind = 0; kind < 4; ++kind) widest[kind] = hn::Set(floats, angles[kind]);
  for (const Sites* sites : enemies) {
    for (int first = 0; first < sites->count; first += lanes) {
      const auto own =
          angles_from(load(*sites, first), repeat(from), repeat(to), hn::Set(floats, widening));
#pragma GCC unroll 4
      for (int kind = 0; kind < 4; ++kind) widest[kind] = hn::Max(widest[kind], own[kind]);
    }
  }
#pragma GCC unroll 4
  for (int kind = 0; kind < 4; ++kind)
    angles[kind] = hn::GetLane(hn::MaxOfLanes(floats, widest[kind]));
}

void list_threats(const Links& links, Site site, std::vector<Links::Threat>& threats) {
  for (int first = 0; first < links.from.count; first += lanes) {
    const auto own = angles_from(repeat(site), load(links.from, first), load(links.to, first),
                                 hn::LoadU(floats, &links.widening[first]));
    std::array<std::array<float, lanes>, 4> widest{};
    Floats excess = hn::Set(floats, -1);
#pragma GCC unroll 4
    for (int kind = 0; kind < 4; ++kind) {
      const Floats old = hn::LoadU(floats, &links.angles[kind][first]);
      excess = hn::Max(excess, hn::Sub(own[kind], old));
      hn::StoreU(hn::Max(own[kind], old), floats, widest[kind].data());
    }
    std::array<uint8_t, 8> mask{};
    hn::StoreMaskBits(floats, hn::Ge(excess, hn::Zero(floats)), mask.data());
    for (unsigned rest = mask[0]; rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      if (first + lane >= links.from.count) break;
      threats.push_back(
          {first + lane, {widest[0][lane], widest[1][lane], widest[2][lane], widest[3][lane]}});
    }
  }
}

}  // namespace landgrab::voronoi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landgrab::voronoi {

HWY_EXPORT(widen_angles);
HWY_EXPORT(list_threats);

namespace {

/// The later pair of angles is for this many days ahead.
constexpr float days_ahead = 3;

/// An enemy at distances p and q from the ends of a link of length d widens its angle by d / (p q)
/// radians a day. The factor converts that to the scale of Angles, whose slope is 0.7 to 1.
float widening_of(Site from, Site to) { return 0.85F * days_ahead * distance(from, to); }

}  // namespace

void Sites::push_back(Site site) {
  if (count % lanes == 0) {
    x.resize(count + lanes, off_board.x);
    y.resize(count + lanes, off_board.y);
  }
  set(count++, site);
}

void Sites::clear() {
  x.clear();
  y.clear();
  count = 0;
}

Angles measure_angles(Site from, Site to, std::span<const Sites* const> enemies, int size) {
  const Site middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
  const Site left{(from.y - to.y) / 2, (to.x - from.x) / 2};
  const auto steps_to_wall = [size](float start, float step) {
    return (step > 0 ? static_cast<float>(size) - start : start) / (std::abs(step) + 1e-6F);
  };
  // The angle in the circle whose centre is where the link's bisector leaves the board.
  const auto wall = [&](float side) {
    const float cotangent =
        std::min(steps_to_wall(middle.x, side * left.x), steps_to_wall(middle.y, side * left.y));
    return -cotangent / (cotangent + 1);
  };
  Angles angles{wall(1), wall(-1), wall(1), wall(-1)};
  HWY_DYNAMIC_DISPATCH(widen_angles)(from, to, widening_of(from, to), enemies, angles);
  return angles;
}

// The gap that is left below 180 degrees, over the rate at which it closes.
float margin_of(const Angles& angles) {
  const float gap = -(angles[0] + angles[1]);
  return days_ahead * gap / (gap + angles[2] + angles[3] + 1e-4F);
}

void Links::push_back(Site start, Site end) {
  from.push_back(start);
  to.push_back(end);
  widening.resize(from.x.size());
  for (auto& kind : angles) kind.resize(from.x.size());
  widening[from.count - 1] = widening_of(start, end);
}

void Links::set(int link, const Angles& measured) {
  for (int kind = 0; kind < 4; ++kind) angles[kind][link] = measured[kind];
}

void Links::clear() {
  from.clear();
  to.clear();
}

void Links::find_threatened(Site site, std::vector<Threat>& threats) const {
  threats.clear();
  HWY_DYNAMIC_DISPATCH(list_threats)(*this, site, threats);
}

}  // namespace landgrab::voronoi
#endif
