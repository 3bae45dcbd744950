#include "arena/schedule/line_ups.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace landgrab {

LineUps::LineUps(int bots, int seats) : bots_(bots), seats_(seats) {
  for (int seat = 1; seat < seats; ++seat) patterns_ *= std::max(bots, seats) - seat;
  // Neighbouring patterns differ in one seat. Golden-ratio strides visit them all and keep far
  // apart, so that bots meet about evenly long before the last pattern.
  stride_ = 1 + static_cast<std::int64_t>(static_cast<double>(patterns_) / std::numbers::phi);
  while (std::gcd(stride_, patterns_) != 1) ++stride_;
}

PerSeat<int> LineUps::at(std::int64_t pattern, std::int64_t shift) const {
  PerSeat<int> line_up{nobody, nobody, nobody, nobody};
  PerSeat<int> taken{};
  std::int64_t digits = pattern % patterns_ * stride_ % patterns_;
  for (int seat = 0; seat < seats_; ++seat) {
    const int choices = seat == 0 ? 1 : std::max(bots_, seats_) - seat;
    auto offset = static_cast<int>(digits % choices);
    digits /= choices;
    // The digit counts among the offsets not yet taken, which are kept in order.
    int place = 0;
    for (; place < seat && taken[place] <= offset; ++place) ++offset;
    for (int later = seat; later > place; --later) taken[later] = taken[later - 1];
    taken[place] = offset;
    line_up[seat] = static_cast<int>((offset + shift) % bots_);
  }
  return line_up;
}

PerSeat<int> Field::around(int entrant, int seat, std::int64_t arrangement) const {
  const PerSeat<int> others = line_ups_.at(arrangement / size(), arrangement);
  PerSeat<int> line_up{nobody, nobody, nobody, nobody};
  line_up[seat] = entrant;
  for (int step = 1; step < players_; ++step) {
    line_up[(seat + step) % players_] = first_ + others[step - 1];
  }
  return line_up;
}

}  // namespace landgrab
