#include "show/drawing/palette.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace landgrab {
namespace {

struct ThemeColour {
  std::string_view name;
  int light = 0;
  int dark = 0;
};

// The seats have Okabe and Ito's hues, at lightnesses that keep them apart under simulated
// protanopia, deuteranopia and tritanopia. Each seat has a shape as well.
constexpr auto theme_colours = std::to_array<ThemeColour>({
    {"page", 0xf3f2ee, 0x0e1116},
    {"card", 0xffffff, 0x171b22},
    {"raised", 0xf1f0ec, 0x222832},
    {"rule", 0xe2e0da, 0x2d343f},
    {"ink", 0x1b1f26, 0xe9ecf1},
    {"faint-ink", 0x646b76, 0x98a2b1},
    {"alarm", 0xb3261e, 0xff8a80},
    {"unowned", 0xebeae5, 0x232932},
    {"seat-0", 0x0a5bba, 0x56acfb},
    {"seat-1", 0xe56409, 0xec820b},
    {"seat-2", 0x00a496, 0x00e2b2},
    {"seat-3", 0x962760, 0xca8bb8},
    {"ground-0", 0xaadaf9, 0x143b66},
    {"ground-1", 0xfcd29d, 0x5e3a15},
    {"ground-2", 0xc7dbca, 0x115548},
    {"ground-3", 0xdeb7cf, 0x473246},
});

Colour theme_colour(std::string_view name, Theme theme) {
  const ThemeColour& colour = *std::ranges::find(theme_colours, name, &ThemeColour::name);
  const int code = theme == Theme::light ? colour.light : colour.dark;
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

std::string palette_css() {
  std::string css = ":root {\n";
  for (const auto& [name, light, dark] : theme_colours) {
    css += fmt::format("  --{}: light-dark(#{:06x}, #{:06x});\n", name, light, dark);
  }
  return css + "}\n";
}

}  // namespace landgrab
