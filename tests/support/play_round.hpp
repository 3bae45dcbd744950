#pragma once

#include <optional>

#include "bttc/timeline.hpp"

namespace landgrab::bttc {

/// A whole round, in which a living player without a legal order is eliminated.
inline void play_round(Timeline& timeline, const PerSeat<std::optional<Order>>& orders) {
  for (int seat = 0; seat < timeline.state().seats; ++seat) {
    if (!timeline.state().players[seat].alive) continue;
    if (!orders[seat] || timeline.submit(seat, *orders[seat])) timeline.eliminate(seat);
  }
  timeline.finish_round();
}

}  // namespace landgrab::bttc
