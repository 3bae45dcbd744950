#include "show/palette.hpp"

#include <fmt/core.h>

#include <cmath>
#include <string>

#include "show/viewer_files.hpp"

namespace landgrab {
namespace {

/// From "--name: light-dark(#rrggbb, #rrggbb)".
Colour theme_colour(std::string_view name, Theme theme) {
  std::string_view style = viewer_file("style/theme.css");
  style = style.substr(style.find(fmt::format("--{}: light-dark(", name)));
  const std::size_t start = style.find(theme == Theme::light ? "(#" : " #") + 2;
  const int code = std::stoi(std::string(style.substr(start, 6)), nullptr, 16);
  return {(code >> 16) / 255.0, (code >> 8 & 255) / 255.0, (code & 255) / 255.0};
}

}  // namespace

Colour Colour::mixed(const Colour& other, double share) const {
  return {std::lerp(red, other.red, share), std::lerp(green, other.green, share),
          std::lerp(blue, other.blue, share)};
}

Palette::Palette(Theme theme)
    : paper(theme_colour("card", theme)),
      ink(theme_colour("ink", theme)),
      faint_ink(theme_colour("faint-ink", theme)),
      rule(theme_colour("rule", theme)),
      unowned(theme_colour("unowned", theme)) {
  for (int seat = 0; seat < max_seats; ++seat) {
    seats[seat] = theme_colour(fmt::format("seat-{}", seat), theme);
    grounds[seat] = theme_colour(fmt::format("ground-{}", seat), theme);
  }
}

}  // namespace landgrab
