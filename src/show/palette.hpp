#pragma once

#include <string_view>

#include "core/seats.hpp"

namespace landgrab {

enum class Theme { light, dark };

/// Each part is from 0 to 1.
struct Colour {
  double red = 0;
  double green = 0;
  double blue = 0;

  /// With that share of `other`.
  Colour mixed(const Colour& other, double share) const;
};

/// The page's colours, read from its style sheet so that pictures match it.
struct Palette {
  explicit Palette(Theme theme);

  Colour paper;
  Colour ink;
  Colour faint_ink;
  Colour rule;
  Colour unowned;
  PerSeat<Colour> seats;
  PerSeat<Colour> grounds;
};

}  // namespace landgrab
