#pragma once

#include <algorithm>

#include "core/random.hpp"
#include "voronoi/army.hpp"
#include "voronoi/rules.hpp"

namespace landgrab::voronoi {

/// Any size, but most often those at which a tile or a vector ends.
inline Rules random_rules(Random& random) {
  constexpr std::array sizes{8, 9, 48, 49, 63, 64, 65, 100, 121, 127, 128};
  Rules rules;
  rules.size =
      random.chance(0.5) ? sizes[random.below(sizes.size())] : random.between(min_size, max_size);
  rules.set = random.chance(0.5) ? RuleSet::statement : RuleSet::class_2022;
  return rules;
}

/// From empty to crowded; strewn or heaped; often on a lattice, which breeds ties and shared cells.
inline Armies random_armies(const Rules& rules, Random& random) {
  const int most = std::array{1, 3, 12, 60}[random.below(4)];
  const int lattice = std::array{1, 1, 2, 8}[random.below(4)];
  const bool one_heap = random.chance(0.25);
  Armies armies;
  for (int seat = 0; seat < seats; ++seat) {
    const Cell centre = rules.home(one_heap ? 2 : seat);
    const int spread = random.between(1, one_heap ? 6 : rules.size - 1);
    const auto near = [&](int coordinate) {
      const int cell = std::abs(coordinate - random.between(0, spread));
      return (cell - cell % lattice) + 0.999 * random.fraction();
    };
    for (int id = 1, units = random.between(0, most); id <= units; ++id) {
      armies[seat].push_back({id, near(centre.x), near(centre.y)});
    }
  }
  return armies;
}

}  // namespace landgrab::voronoi
