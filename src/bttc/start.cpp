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

constexpr double centre_x = (width - 1) / 2.0;
constexpr double centre_y = (height - 1) / 2.0;
/// How far a start may be from the centre. The limit on y is half a row past the grid.
constexpr double reach_x = 17;
constexpr double reach_y = 10;

Cell draw_cell(Random& random) { return {random.below(width), random.below(height)}; }

double to_nine_decimals(double value) { return std::round(value * 1e9) / 1e9; }

int round_inwards(double centre, double offset, int size) {
  const double place = offset > 0 ? std::floor(centre + offset) : std::ceil(centre + offset);
  return std::clamp(static_cast<int>(place), 0, size - 1);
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

std::string cells_text(const std::vector<Cell>& cells) {
  std::string text;
  for (const Cell cell : cells)
    text += fmt::format("{}{}:{}", text.empty() ? "" : "/", cell.x, cell.y);
  return text;
}

std::string starts_text(double value) { return cells_text(unpack_starts(value)); }

/// This rule kept y within 9.5 of the centre, and had none of the contest's rounding errors.
std::vector<Cell> first_revision_starts(Cell first, int players) {
  using Offset = std::complex<double>;
  const Offset turn = std::polar(1.0, 2 * std::numbers::pi / players);
  std::vector<Offset> offsets{{first.x - centre_x, first.y - centre_y}};
  while (std::ssize(offsets) < players) offsets.push_back(offsets.back() * turn);
  double excess = 1;
  for (const Offset offset : offsets) {
    excess =
        std::max({excess, std::abs(offset.real()) / centre_x, std::abs(offset.imag()) / centre_y});
  }
  std::vector<Cell> starts;
  for (const Offset offset : offsets) {
    constexpr double slack = 1e-9;
    const Offset fitted = offset * (1 + slack) / excess;
    // Between the two middle rows, the side of x decided.
    const double y = std::abs(fitted.imag()) > slack ? fitted.imag() : fitted.real() * slack;
    starts.push_back(
        {round_inwards(centre_x, fitted.real(), width), round_inwards(centre_y, y, height)});
  }
  return starts;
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

// The order of these operations is part of the rules: in the contest, a last bit decided the cell
// in 81 of the 2,100 cases.
std::vector<Cell> symmetric_starts(Cell first, int players) {
  const auto turn_of = [players](int seat) { return 2 * std::numbers::pi * seat / players; };
  double x = first.x - centre_x;
  double y = first.y - centre_y;
  const double radius = std::sqrt(x * x + y * y);
  double fitting = radius;
  for (int seat = 0; seat < players; ++seat) {
    const double angle = std::atan2(y, x) + turn_of(seat);
    fitting = std::min(
        {fitting, reach_x / std::abs(std::cos(angle)), reach_y / std::abs(std::sin(angle))});
  }
  x *= fitting / radius;
  y *= fitting / radius;

  std::vector<Cell> starts;
  for (int seat = 0; seat < players; ++seat) {
    const double cosine = to_nine_decimals(std::cos(turn_of(seat)));
    const double sine = to_nine_decimals(std::sin(turn_of(seat)));
    starts.push_back({round_inwards(centre_x, x * cosine - y * sine, width),
                      round_inwards(centre_y, x * sine + y * cosine, height)});
  }
  return starts;
}

bool restore_start(int revision, Settings& options, int players, std::optional<Seed> referee_seed) {
  if (revision != 1 || !referee_seed || options.find("start-cells") ||
      options.choice<StartMode>("start") != StartMode::symmetric)
    return false;
  Random random(*referee_seed);
  const Cell first = draw_cell(random);
  const std::vector<Cell> starts = first_revision_starts(first, players);
  if (starts == symmetric_starts(first, players)) return false;
  options.set("start-cells", cells_text(starts));
  return true;
}

std::vector<Cell> draw_starts(StartMode mode, int players, Random& random) {
  if (mode == StartMode::symmetric) return symmetric_starts(draw_cell(random), players);
  std::vector<Cell> starts{draw_cell(random)};
  if (mode == StartMode::same) starts.resize(players, starts.front());
  while (std::ssize(starts) < players) {
    const Cell cell = draw_cell(random);
    if (std::ranges::find(starts, cell) == starts.end()) starts.push_back(cell);
  }
  return starts;
}

}  // namespace landgrab::bttc
