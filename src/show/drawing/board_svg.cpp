#include "show/drawing/board_svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "show/drawing/palette.hpp"
#include "show/drawing/piece_shape.hpp"

namespace landgrab {
namespace {

std::string hex_of(Colour colour) {
  const auto byte = [](double part) { return std::lround(255 * part); };
  return fmt::format("#{:02x}{:02x}{:02x}", byte(colour.red), byte(colour.green),
                     byte(colour.blue));
}

/// A box for each run of the seat's cells in a row.
std::string ground_path(const Frame& frame, int seat) {
  const std::vector<std::uint8_t>& owners = frame.layers[0].cells;
  std::string path;
  for (int y = 0; y < frame.height; ++y) {
    for (int x = 0, run = 0; x <= frame.width; ++x) {
      if (x < frame.width && owners[y * frame.width + x] == seat + 1) {
        ++run;
      } else if (run > 0) {
        path += fmt::format("M{0} {1}h-{2}v1h{2}z", x, y, std::exchange(run, 0));
      }
    }
  }
  return path;
}

std::string pieces_path(const Frame& frame, int seat, double radius) {
  std::string path;
  for (const Frame::Piece& piece : frame.pieces) {
    if (piece.seat != seat) continue;
    for (char command = 'M'; const auto [x, y] : piece_outline(seat, {piece.x, piece.y}, radius)) {
      path += fmt::format("{}{:.2f} {:.2f}", std::exchange(command, ' '), x, y);
    }
    path += 'z';
  }
  return path;
}

}  // namespace

std::string board_svg(const Frame& frame) {
  constexpr int pixels = 440;
  const Palette palette(Theme::light);
  const double radius = std::max(0.36, frame.width / 125.0);
  const double margin = 2 * radius;
  std::string svg =
      fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" viewBox="-{} -{} {} {}">)"
                  R"(<rect width="{}" height="{}" fill="{}"/>)",
                  pixels, margin, margin, frame.width + 2 * margin, frame.height + 2 * margin,
                  frame.width, frame.height, hex_of(palette.unowned));
  for (int seat = 0; seat < max_seats; ++seat) {
    svg += fmt::format(R"(<path d="{}" fill="{}" shape-rendering="crispEdges"/>)",
                       ground_path(frame, seat), hex_of(palette.grounds[seat]));
  }
  for (int seat = 0; seat < max_seats; ++seat) {
    svg += fmt::format(
        R"(<path d="{}" fill="{}" stroke="{}" stroke-width="{}" paint-order="stroke"/>)",
        pieces_path(frame, seat, radius), hex_of(palette.seats[seat]), hex_of(palette.paper),
        radius / 2);
  }
  return svg + "</svg>";
}

}  // namespace landgrab
