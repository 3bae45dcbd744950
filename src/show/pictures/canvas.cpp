#include "show/pictures/canvas.hpp"

#include <cairo.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "core/text.hpp"
#include "process/deferred_library.hpp"
#include "show/pictures/font.hpp"

#define CAIRO(name) LANDGRAB_DEFERRED(LANDGRAB_CAIRO, cairo_##name)

namespace landgrab {
namespace {

void check_cairo(cairo_status_t status) {
  if (status == CAIRO_STATUS_SUCCESS) return;
  throw std::runtime_error(std::string("cannot draw: ") + CAIRO(status_to_string)(status));
}

cairo_t* new_image(int width, int height) {
  cairo_surface_t* surface = CAIRO(image_surface_create)(CAIRO_FORMAT_RGB24, width, height);
  cairo_t* cairo = CAIRO(create)(surface);
  CAIRO(surface_destroy)(surface);
  return cairo;
}

/// Drawing a Unicode noncharacter would leave the whole image in an error state.
bool can_be_set(cairo_t* cairo, const std::string& text) {
  cairo_t* trial = CAIRO(create)(CAIRO(get_target)(cairo));
  cairo_text_extents_t extents{};
  CAIRO(text_extents)(trial, text.c_str(), &extents);
  const bool valid = CAIRO(status)(trial) == CAIRO_STATUS_SUCCESS;
  CAIRO(destroy)(trial);
  return valid;
}

std::string without_middle(std::string_view text, std::size_t half) {
  const std::size_t end_starts = clipped(text, text.size() - half).size();
  return std::string(clipped(text, half)).append("…").append(text.substr(end_starts));
}

}  // namespace

Canvas::Canvas(int width, int height) : cairo_(new_image(width, height), CAIRO(destroy)) {
  use_bundled_font();
  check_cairo(CAIRO(status)(cairo_.get()));
  CAIRO(set_line_join)(cairo_.get(), CAIRO_LINE_JOIN_ROUND);
  CAIRO(set_line_cap)(cairo_.get(), CAIRO_LINE_CAP_ROUND);
  // The screen's own setting may be for coloured fringes, which suit no other screen.
  cairo_font_options_t* options = CAIRO(font_options_create)();
  CAIRO(font_options_set_antialias)(options, CAIRO_ANTIALIAS_GRAY);
  CAIRO(set_font_options)(cairo_.get(), options);
  CAIRO(font_options_destroy)(options);
}

void Canvas::use(Colour colour) {
  CAIRO(set_source_rgb)(cairo_.get(), colour.red, colour.green, colour.blue);
}

// On whole pixels, so that boxes meet without seams.
void Canvas::box(Point corner, Point size, Colour colour) {
  const double left = std::round(corner.x);
  const double top = std::round(corner.y);
  use(colour);
  CAIRO(rectangle)
  (cairo_.get(), left, top, std::round(corner.x + size.x) - left,
   std::round(corner.y + size.y) - top);
  CAIRO(fill)(cairo_.get());
}

void Canvas::line(std::span<const Point> points, double width, Colour colour) {
  use(colour);
  for (const Point point : points) CAIRO(line_to)(cairo_.get(), point.x, point.y);
  CAIRO(set_line_width)(cairo_.get(), width);
  CAIRO(stroke)(cairo_.get());
}

void Canvas::token(int seat, Point centre, double radius, Colour colour) {
  use(colour);
  for (const auto [x, y] : piece_outline(seat, centre, radius)) CAIRO(line_to)(cairo_.get(), x, y);
  CAIRO(fill)(cairo_.get());
}

void Canvas::ring(Point centre, double radius, double width, Colour colour, bool dashed) {
  cairo_t* cairo = cairo_.get();
  const double dash = std::numbers::pi * radius / 8;
  CAIRO(save)(cairo);
  use(colour);
  CAIRO(set_line_cap)(cairo, CAIRO_LINE_CAP_BUTT);
  CAIRO(set_dash)(cairo, &dash, dashed ? 1 : 0, 0);
  CAIRO(arc)(cairo, centre.x, centre.y, radius, 0, 2 * std::numbers::pi);
  CAIRO(set_line_width)(cairo, width);
  CAIRO(stroke)(cairo);
  CAIRO(restore)(cairo);
}

double Canvas::text(Point place, std::string_view words, const Type& type) {
  cairo_t* cairo = cairo_.get();
  CAIRO(select_font_face)
  (cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
   type.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  CAIRO(set_font_size)(cairo, type.size);
  std::string whole = printable(clipped(words, 1000));
  if (!can_be_set(cairo, whole)) whole = "?";
  std::string shown = whole;
  const auto width = [&] {
    cairo_text_extents_t extents{};
    CAIRO(text_extents)(cairo, shown.c_str(), &extents);
    return extents.x_advance;
  };
  if (width() > type.room) {
    CAIRO(set_font_size)(cairo, type.size * std::max(0.72, 0.95 * type.room / width()));
  }
  for (auto half = std::min<std::size_t>(whole.size() / 2, 60); half > 0 && width() > type.room;) {
    shown = without_middle(whole, --half);
  }
  const double advance = width();
  use(type.colour);
  CAIRO(move_to)(cairo, place.x - (type.flush_right ? advance : 0), place.y);
  CAIRO(show_text)(cairo, shown.c_str());
  CAIRO(new_path)(cairo);
  return advance;
}

std::string_view Canvas::pixels() const {
  check_cairo(CAIRO(status)(cairo_.get()));
  cairo_surface_t* surface = CAIRO(get_target)(cairo_.get());
  CAIRO(surface_flush)(surface);
  return {reinterpret_cast<const char*>(CAIRO(image_surface_get_data)(surface)),
          static_cast<std::size_t>(CAIRO(image_surface_get_stride)(surface)) *
              CAIRO(image_surface_get_height)(surface)};
}

std::string Canvas::png() const {
  check_cairo(CAIRO(status)(cairo_.get()));
  std::string bytes;
  const auto append = [](void* to, const unsigned char* data, unsigned size) {
    static_cast<std::string*>(to)->append(reinterpret_cast<const char*>(data), size);
    return CAIRO_STATUS_SUCCESS;
  };
  check_cairo(CAIRO(surface_write_to_png_stream)(CAIRO(get_target)(cairo_.get()), append, &bytes));
  return bytes;
}

}  // namespace landgrab
