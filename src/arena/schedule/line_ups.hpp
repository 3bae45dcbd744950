#pragma once

#include <cstddef>
#include <cstdint>

#include "results/pairing.hpp"

namespace landgrab {

/// Ways to seat bots, as a cyclic design. A pattern fills the seats, and its shifts add 0, 1, 2,
/// ... to each bot's number, so that over the shifts of one pattern every bot takes every seat
/// once. All patterns with all shifts are every ordered line-up, once each. With fewer bots than
/// seats, bots take several seats.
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

/// The opponents of a bot under test, who sit around it in the same order whichever its seat.
class Field {
 public:
  /// The `count` entrants from `first` on.
  Field(int first, int count, int players)
      : first_(first), players_(players), line_ups_(count, players - 1) {}
  /// The same, or `stand_in` alone if there are none.
  static Field of(int first, std::size_t count, int stand_in, int players) {
    return count == 0 ? Field(stand_in, 1, players)
                      : Field(first, static_cast<int>(count), players);
  }

  int size() const { return line_ups_.shifts(); }
  std::int64_t arrangements() const { return size() == 1 ? 1 : size() * line_ups_.patterns(); }
  /// Any `size()` arrangements in a row, from a multiple of that, use each opponent equally.
  PerSeat<int> around(int entrant, int seat, std::int64_t arrangement) const;

 private:
  int first_;
  int players_;
  LineUps line_ups_;
};

/// How often `block`'s variant has come before, offset by the variant. Line-ups chosen by this
/// change from each block to the next, and yet each variant goes through all of them.
inline std::int64_t line_up_index(std::int64_t block, int variants) {
  return block / variants + block % variants;
}

}  // namespace landgrab
