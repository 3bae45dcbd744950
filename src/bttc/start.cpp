#include "bttc/start.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "bttc/state.hpp"
#include "core/text.hpp"

namespace landgrab::bttc {
namespace {

using Offset = std::complex<double>;

constexpr double centre_x = (width - 1) / 2.0;
constexpr double centre_y = (height - 1) / 2.0;
/// Keeps a coordinate that is whole but for rounding error from losing a cell.
constexpr double slack = 1e-9;

/// Written out, so that no start depends on a machine's trigonometry.
Offset turn_between(int players) {
  if (players == 2) return {-1, 0};
  return players == 3 ? Offset{-0.5, std::numbers::sqrt3 / 2} : Offset{0, 1};
}

int round_inwards(double centre, double offset, bool positive) {
  return static_cast<int>(positive ? std::floor(centre + offset + slack)
                                   : std::ceil(centre + offset - slack));
}

Cell cell_at(Offset offset) {
  // The centre lies between two rows. On that line the side of x decides, so that opposite seats
  // stay mirror images.
  const bool below = (std::abs(offset.imag()) > slack ? offset.imag() : offset.real()) > 0;
  return {round_inwards(centre_x, offset.real(), offset.real() > 0),
          round_inwards(centre_y, offset.imag(), below)};
}

/// Cells are packed as the digits of a number, with seat 0 last. The digit 0 stands for no cell.
constexpr std::int64_t packing_base = area + 1;

std::optional<double> parse_starts(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [](char mark) { return std::string_view(":/,[]()").find(mark) != std::string::npos; },
      ' ');
  std::int64_t packed = 0;
  std::int64_t place = 1;
  int cells = 0;
  for (std::string_view rest = spaced; !trimmed(rest).empty(); place *= packing_base) {
    const std::int64_t x = parse_integer(take_word(rest)).value_or(-1);
    const std::int64_t y = parse_integer(take_word(rest)).value_or(-1);
    if (x < 0 || x >= width || y < 0 || y >= height || ++cells > max_seats) return std::nullopt;
    packed += place * (1 + y * width + x);
  }
  return cells >= min_players ? std::optional(static_cast<double>(packed)) : std::nullopt;
}

std::string starts_text(double value) {
  std::string text;
  for (const Cell cell : unpack_starts(value)) {
    text += fmt::format("{}{}:{}", text.empty() ? "" : "/", cell.x, cell.y);
  }
  return text;
}

}  // namespace

const Parameter::Notation start_cells_notation{"X:Y/X:Y[/...]", parse_starts, starts_text};

std::vector<Cell> unpack_starts(double value) {
  std::vector<Cell> cells;
  for (auto packed = static_cast<std::int64_t>(value); packed > 0; packed /= packing_base) {
    const auto index = static_cast<int>(packed % packing_base) - 1;
    cells.push_back({index % width, index / width});
  }
  return cells;
}

std::vector<Cell> symmetric_starts(Cell first, int players) {
  std::vector<Offset> offsets{{first.x - centre_x, first.y - centre_y}};
  while (std::ssize(offsets) < players) offsets.push_back(offsets.back() * turn_between(players));

  double excess = 1;
  for (const Offset offset : offsets) {
    excess =
        std::max({excess, std::abs(offset.real()) / centre_x, std::abs(offset.imag()) / centre_y});
  }
  std::vector<Cell> starts(offsets.size());
  std::ranges::transform(offsets, starts.begin(),
                         [excess](Offset offset) { return cell_at(offset / excess); });
  return starts;
}

std::vector<Cell> draw_starts(StartMode mode, int players, Random& random) {
  const auto draw_cell = [&random] { return Cell{random.below(width), random.below(height)}; };
  if (mode == StartMode::symmetric) return symmetric_starts(draw_cell(), players);
  std::vector<Cell> starts{draw_cell()};
  if (mode == StartMode::same) starts.resize(players, starts.front());
  while (std::ssize(starts) < players) {
    const Cell cell = draw_cell();
    if (std::ranges::find(starts, cell) == starts.end()) starts.push_back(cell);
  }
  return starts;
}

}  // namespace landgrab::bttc
