#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "bttc/bitboard.hpp"

namespace landgrab::bttc {

inline constexpr int min_players = 2;
inline constexpr int max_rewind = 25;

constexpr int last_round(int players) { return 450 - 50 * players; }

/// One step from `from` towards `target`: along x first, then y.
constexpr Cell step_towards(Cell from, Cell target) {
  if (from.x != target.x) return {from.x + (from.x < target.x ? 1 : -1), from.y};
  if (from.y != target.y) return {from.x, from.y + (from.y < target.y ? 1 : -1)};
  return from;
}

struct Player {
  Cell pawn;
  int score = 0;
  bool alive = false;
  bool can_go_back = false;

  // Comparisons here are written out because `landgrab export` also compiles this file as C++17.
  friend bool operator==(const Player& left, const Player& right) {
    return left.pawn == right.pawn && left.score == right.score && left.alive == right.alive &&
           left.can_go_back == right.can_go_back;
  }
};

/// The position at the start of a round, and the forward model. It is a plain value with no
/// history, so a search can copy it cheaply. Timeline adds the history that BACK and the endings
/// need.
struct State {
  /// Round 1, with a player on each of 2 to 4 cells of the grid.
  static State opening(std::span<const Cell> starts);

  /// Plays a round in which each living pawn steps towards its target, which must be on the grid.
  /// Returns whether any pawn moved.
  bool step(const PerSeat<Cell>& targets);

  /// The part of a round that follows the steps: each living pawn that is alone on a neutral cell
  /// takes it, and whatever that surrounds.
  void take_cells();

  /// A 64-bit key for transposition tables. Equal states have equal keys, on every machine.
  std::uint64_t hash() const;

  /// The seat that owns the cell, or `nobody`.
  int owner(Cell cell) const;

  /// The 700 cells, row by row: '.' or the owner's digit.
  std::string board() const;
  /// Sets the cells and the scores from such text. Throws InputError.
  void set_board(std::string_view text);

  /// Throws InputError unless a game can go on from this state.
  void check() const;

  friend bool operator==(const State& left, const State& right) {
    return left.seats == right.seats && left.round == right.round &&
           left.players == right.players && left.neutral == right.neutral &&
           left.owned == right.owned;
  }

  int seats = 0;
  int round = 1;
  PerSeat<Player> players{};
  Bitboard neutral = Bitboard::full();
  PerSeat<Bitboard> owned{};
};

}  // namespace landgrab::bttc
