#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "show/drawing/palette.hpp"
#include "show/drawing/piece_shape.hpp"

struct _cairo;

namespace landgrab {

/// A cairo image, drawn on in pixels.
class Canvas {
 public:
  struct Type {
    double size = 0;
    Colour colour;
    bool bold = false;
    /// Whether the text ends at its place.
    bool flush_right = false;
    /// Longer text is set smaller, and then loses its middle.
    double room = 1e9;
  };

  Canvas(int width, int height);

  void box(Point corner, Point size, Colour colour);
  void line(std::span<const Point> points, double width, Colour colour);
  void token(int seat, Point centre, double radius, Colour colour);
  void ring(Point centre, double radius, double width, Colour colour, bool dashed);
  /// On a baseline. Returns its width.
  double text(Point place, std::string_view words, const Type& type);

  /// Rows of 32-bit pixels in the machine's byte order, with blue in the low byte.
  std::string_view pixels() const;
  std::string png() const;

 private:
  void use(Colour colour);

  std::unique_ptr<_cairo, void (*)(_cairo*)> cairo_;
};

}  // namespace landgrab
