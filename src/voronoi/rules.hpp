#pragma once

#include <array>
#include <cassert>

#include "core/seats.hpp"

namespace landgrab::voronoi {

inline constexpr int seats = 4;
inline constexpr int min_size = 8;
inline constexpr int max_size = 128;
inline constexpr int max_days = 100'000;
inline constexpr int max_units = 20'000;

constexpr bool is_on_board(Cell cell, int size) {
  return cell.x >= 0 && cell.x < size && cell.y >= 0 && cell.y < size;
}

enum class RuleSet {
  /// Scores before losses. A shared cell is a nearest cell for everyone on it.
  statement,
  /// Scores after losses. A shared cell is a nearest cell for nobody.
  class_2022,
};

/// All that is fixed before a game starts.
struct Rules {
  int days = 100;
  int spawn = 5;
  int size = 100;
  RuleSet set = RuleSet::statement;
  /// How many ids the spawns skip, because a starting position has already used them.
  int skipped_ids = 0;

  Cell home(int seat) const {
    assert(seat >= 0 && seat < seats);
    const int last = size - 1;
    return {seat >= 2 ? last : 0, seat == 1 || seat == 2 ? last : 0};
  }

  bool spawns_on(int day) const { return (day - 1) % spawn == 0; }

  /// How many units a player has been given by `day`, which is also the newest unit's id.
  int spawned_by(int day) const { return skipped_ids + (day + spawn - 1) / spawn; }
};

}  // namespace landgrab::voronoi
