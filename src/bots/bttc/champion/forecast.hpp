#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "bots/bttc/champion/route.hpp"

namespace landgrab::bttc {

/// What one rival may do next: eight guesses at its path. A guess is a byte of a word, so that one
/// subtraction asks all eight about a cell.
class Forecast {
 public:
  static constexpr int guess_count = 8;
  /// The top bit of byte g stands for guess g.
  using Guesses = std::uint64_t;

  /// Where and when a guess ends, and leaves the rival free.
  struct End {
    Cell cell;
    int step = 0;
  };

  /// Forgets all guesses.
  void clear();
  /// At most `horizon` steps.
  void add_guess(int guess, const State& state, int seat, std::span<const Cell> path);

  /// The cells that any guess takes.
  const Bitboard& touched() const { return touched_; }

  std::span<const End> ends() const { return ends_; }

  /// In which guesses the rival has the cell after so many steps.
  Guesses taken_by(Cell cell, int steps) const {
    return ~((arrival_[index_of(cell)] | top_bits) - (steps + 1) * each_byte) & top_bits;
  }

  /// In which guesses our taking the cell with that step spoils the rival's largest fill.
  Guesses spoilt_by(Cell cell, int step) const {
    return ((deadline_[index_of(cell)] | top_bits) - step * each_byte) & top_bits;
  }

  /// The mean size of the fills that those guesses lose, with the others counted as 0.
  double stake(Guesses spoilt) const;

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
