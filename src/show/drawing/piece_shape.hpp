#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include "core/seats.hpp"

namespace landgrab {

struct Point {
  double x = 0;
  double y = 0;
};

/// The outline of a piece. Each seat has a shape as well as a colour, as on the page.
inline std::vector<Point> piece_outline(int seat, Point centre, double radius) {
  using std::numbers::pi;
  struct Polygon {
    int corners;
    double turn;
    double reach;
  };
  constexpr PerSeat<Polygon> shapes{
      {{24, 0, 1}, {4, pi / 4, 1.25}, {4, 0, 1.25}, {3, -pi / 2, 1.4}}};
  const auto [corners, turn, reach] = shapes[seat];
  std::vector<Point> outline;
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = turn + 2 * pi * corner / corners;
    outline.push_back(
        {centre.x + radius * reach * std::cos(angle), centre.y + radius * reach * std::sin(angle)});
  }
  return outline;
}

}  // namespace landgrab
