#pragma once

#include "bindings.hpp"
#include "bttc/game.hpp"

namespace landgrab::python {

/// Whether it is a BACK; and then its rounds and 0, or the target's x and y.
using PlainOrder = std::tuple<bool, int, int>;

inline bttc::Order order_from(const PlainOrder& plain) {
  const auto [goes_back, first, second] = plain;
  return goes_back ? bttc::Order::back(first) : bttc::Order::towards({first, second});
}

void bind_bttc(py::module_& module);

}  // namespace landgrab::python
