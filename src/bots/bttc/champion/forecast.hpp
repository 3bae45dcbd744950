#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "bots/bttc/champion/route.hpp"

namespace landgrab::bttc {

/// Eight guesses at one rival's path, indexed by cell. Each cell has a 64-bit word with one byte
/// for each guess, so a single subtraction compares a step number with all eight.
class Forecast {
 public:
  static constexpr int guess_count = 8;
  /// The top bit of byte g stands for guess g.
  using Guesses = std::uint64_t;

  /// The cell and the step at which a guessed path ends.
  struct End {
    Cell cell;
    int step = 0;
  };

  /// Forgets all guesses.
  void clear();
  /// The path may have at most `horizon` steps. Call `clear` before replacing a guess.
  void add_guess(int guess, const State& state, int seat, std::span<const Cell> path);

  /// The cells that any guess takes.
  const Bitboard& touched() const { return touched_; }

  std::span<const End> ends() const { return ends_; }

  /// The guesses in which the rival owns the cell after that many steps.
  Guesses taken_by(Cell cell, int steps) const {
    return ~((arrival_[index_of(cell)] | top_bits) - (steps + 1) * each_byte) & top_bits;
  }

  /// The guesses in which we spoil the rival's largest fill by taking the cell at that step.
  Guesses spoilt_by(Cell cell, int step) const {
    return ((deadline_[index_of(cell)] | top_bits) - step * each_byte) & top_bits;
  }

  /// The cells that the rival loses if those guesses are spoilt, averaged over all eight guesses.
  double stake(Guesses spoilt) const;

  /// The fraction of the eight guesses that are in the set.
  static double share(Guesses guesses) {
    return static_cast<double>(static_cast<int>(((guesses >> 7) * each_byte) >> 56)) / guess_count;
  }

 private:
  static constexpr std::uint64_t each_byte = 0x0101010101010101;
  static constexpr std::uint64_t top_bits = each_byte << 7;
  static constexpr int never = 127;
  static_assert(horizon < never - 1);

  std::array<std::uint64_t, area> arrival_{};
  std::array<std::uint64_t, area> deadline_{};
  std::array<int, guess_count> fills_{};
  std::array<End, guess_count> ends_{};
  Bitboard touched_;
};

}  // namespace landgrab::bttc
