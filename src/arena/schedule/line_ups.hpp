#pragma once

#include <cstddef>
#include <cstdint>

#include "results/pairing.hpp"

namespace landgrab {

/// Assigns bots to seats by a cyclic design. A pattern is one assignment. Its shifts add 0, 1, 2,
/// ... to each bot's number, so that every bot takes every seat once over the shifts of a pattern.
/// All shifts of all patterns give every ordered line-up once. If there are fewer bots than seats,
/// some bots take several.
class LineUps {
 public:
  LineUps(int bots, int seats);

  int shifts() const { return bots_; }
  std::int64_t patterns() const { return patterns_; }
  /// Both numbers wrap around.
  PerSeat<int> at(std::int64_t pattern, std::int64_t shift) const;

 private:
  int bots_;
  int seats_;
  std::int64_t patterns_ = 1;
  std::int64_t stride_ = 1;
};

/// The opponents of a bot under test. They follow it in the same order, whichever seat it has.
class Field {
 public:
  /// The `count` entrants from `first` on.
  Field(int first, int count, int players)
      : first_(first), players_(players), line_ups_(count, players - 1) {}
  /// The `count` entrants from `first` on, or only `stand_in` if `count` is 0.
  static Field of(int first, std::size_t count, int stand_in, int players) {
    return count == 0 ? Field(stand_in, 1, players)
                      : Field(first, static_cast<int>(count), players);
  }

  int size() const { return line_ups_.shifts(); }
  std::int64_t arrangements() const { return size() == 1 ? 1 : size() * line_ups_.patterns(); }
  /// The line-up with `entrant` in `seat`. Arrangements 0 to size() - 1 use each opponent equally
  /// often, as do the next size() arrangements, and so on.
  PerSeat<int> around(int entrant, int seat, std::int64_t arrangement) const;

 private:
  int first_;
  int players_;
  LineUps line_ups_;
};

/// The index of the line-up for a block. It changes from each block to the next, and it also counts
/// up by one within each variant, so that every variant goes through all line-ups.
inline std::int64_t line_up_index(std::int64_t block, int variants) {
  return block / variants + block % variants;
}

}  // namespace landgrab
