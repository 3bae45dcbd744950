#include "show/pictures/canvas.hpp"

#include <cairo.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "core/text.hpp"
#include "show/pictures/font.hpp"

namespace landgrab {
namespace {

void check_cairo(cairo_status_t status) {
  if (status == CAIRO_STATUS_SUCCESS) return;
  throw std::runtime_error(std::string("cannot draw: ") + cairo_status_to_string(status));
}

cairo_t* new_image(int width, int height) {
  cairo_surface_t* surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  cairo_t* cairo = cairo_create(surface);
  cairo_surface_destroy(surface);
  return cairo;
}

/// Drawing a Unicode noncharacter would leave the whole image in an error state.
bool can_be_set(cairo_t* cairo, const std::string& text) {
  cairo_t* trial = cairo_create(cairo_get_target(cairo));
  cairo_text_extents_t extents{};
  cairo_text_extents(trial, text.c_str(), &extents);
  const bool valid = cairo_status(trial) == CAIRO_STATUS_SUCCESS;
  cairo_destroy(trial);
  return valid;
}

std::string without_middle(std::string_view text, std::size_t half) {
  const std::size_t end_starts = clipped(text, text.size() - half).size();
  return std::string(clipped(text, half)).append("…").append(text.substr(end_starts));
}

}  // namespace

Canvas::Canvas(int width, int height) : cairo_(new_image(width, height), cairo_destroy) {
  use_bundled_font();
  check_cairo(cairo_status(cairo_.get()));
  cairo_set_line_join(cairo_.get(), CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(cairo_.get(), CAIRO_LINE_CAP_ROUND);
  // The screen's own setting may be for coloured fringes, which suit no other screen.
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_set_font_options(cairo_.get(), options);
  cairo_font_options_destroy(options);
}

void Canvas::use(Colour colour) {
  cairo_set_source_rgb(cairo_.get(), colour.red, colour.green, colour.blue);
}

// On whole pixels, so that boxes meet without seams.
void Canvas::box(Point corner, Point size, Colour colour) {
  const double left = std::round(corner.x);
  const double top = std::round(corner.y);
  use(colour);
  cairo_rectangle(cairo_.get(), left, top, std::round(corner.x + size.x) - left,
                  std::round(corner.y + size.y) - top);
  cairo_fill(cairo_.get());
}

void Canvas::line(std::span<const Point> points, double width, Colour colour) {
  use(colour);
  for (const Point point : points) cairo_line_to(cairo_.get(), point.x, point.y);
  cairo_set_line_width(cairo_.get(), width);
  cairo_stroke(cairo_.get());
}

void Canvas::token(int seat, Point centre, double radius, Colour colour) {
  use(colour);
  for (const auto [x, y] : piece_outline(seat, centre, radius)) cairo_line_to(cairo_.get(), x, y);
  cairo_fill(cairo_.get());
}

void Canvas::ring(Point centre, double radius, double width, Colour colour, bool dashed) {
  cairo_t* cairo = cairo_.get();
  const double dash = std::numbers::pi * radius / 8;
  cairo_save(cairo);
  use(colour);
  cairo_set_line_cap(cairo, CAIRO_LINE_CAP_BUTT);
  cairo_set_dash(cairo, &dash, dashed ? 1 : 0, 0);
  cairo_arc(cairo, centre.x, centre.y, radius, 0, 2 * std::numbers::pi);
  cairo_set_line_width(cairo, width);
  cairo_stroke(cairo);
  cairo_restore(cairo);
}

double Canvas::text(Point place, std::string_view words, const Type& type) {
  cairo_t* cairo = cairo_.get();
  cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                         type.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(cairo, type.size);
  std::string whole = printable(clipped(words, 1000));
  if (!can_be_set(cairo, whole)) whole = "?";
  std::string shown = whole;
  const auto width = [&] {
    cairo_text_extents_t extents{};
    cairo_text_extents(cairo, shown.c_str(), &extents);
    return extents.x_advance;
  };
  if (width() > type.room) {
    cairo_set_font_size(cairo, type.size * std::max(0.72, 0.95 * type.room / width()));
  }
  for (auto half = std::min<std::size_t>(whole.size() / 2, 60); half > 0 && width() > type.room;) {
    shown = without_middle(whole, --half);
  }
  const double advance = width();
  use(type.colour);
  cairo_move_to(cairo, place.x - (type.flush_right ? advance : 0), place.y);
  cairo_show_text(cairo, shown.c_str());
  cairo_new_path(cairo);
  return advance;
}

std::string_view Canvas::pixels() const {
  check_cairo(cairo_status(cairo_.get()));
  cairo_surface_t* surface = cairo_get_target(cairo_.get());
  cairo_surface_flush(surface);
  return {reinterpret_cast<const char*>(cairo_image_surface_get_data(surface)),
          static_cast<std::size_t>(cairo_image_surface_get_stride(surface)) *
              cairo_image_surface_get_height(surface)};
}

std::string Canvas::png() const {
  check_cairo(cairo_status(cairo_.get()));
  std::string bytes;
  const auto append = [](void* to, const unsigned char* data, unsigned size) {
    static_cast<std::string*>(to)->append(reinterpret_cast<const char*>(data), size);
    return CAIRO_STATUS_SUCCESS;
  };
  check_cairo(cairo_surface_write_to_png_stream(cairo_get_target(cairo_.get()), append, &bytes));
  return bytes;
}

}  // namespace landgrab
