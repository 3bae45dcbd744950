#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/seats.hpp"

namespace landgrab::bttc {

/// A target to step towards, or BACK. Whether it is legal is for the Timeline to say.
struct Order {
  static Order towards(Cell target) { return {target, false, 0}; }
  static Order back(int rounds) { return {{}, true, rounds}; }

  Cell target;
  bool goes_back = false;
  int rounds = 0;

  friend bool operator==(const Order&, const Order&) = default;
};

/// Reads "x y" or "BACK n" from the front of `line`, and leaves the message that follows.
std::optional<Order> take_order(std::string_view& line);

std::string to_text(const Order& order);

}  // namespace landgrab::bttc
