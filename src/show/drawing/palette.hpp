#pragma once

#include <string_view>

#include <string>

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

/// The colours of one theme, which pages and pictures share.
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

/// Both themes, as custom properties for the page's style sheet.
std::string palette_css();

}  // namespace landgrab
