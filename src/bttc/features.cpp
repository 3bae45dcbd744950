#include "bttc/features.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <tuple>
#include <utility>

#include "bttc/encoding.hpp"
#include "bttc/surround.hpp"

namespace landgrab::bttc {
namespace {

constexpr int plane_count = 1 + 2 * max_seats;
constexpr int window_radius = 4;
constexpr int window_side = 2 * window_radius + 1;
constexpr int window_area = window_side * window_side;
constexpr std::array<Cell, 8> ray_directions{
    {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
constexpr int feature_count = 2 + 5 * max_seats + 2 + 2 * 4 + 3 * 8;

float share_of(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }

/// Writes a byte for each cell, at x * height + y. A row holds one y, so this transposes: with a
/// byte from each of 8 rows in one word, a shift and a mask give 8 cells of a column at once.
void write_plane(const Bitboard& cells, std::int8_t* plane) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t low_bits = 0x0101010101010101;
  for (const int y : {0, 8, height - 8}) {
#pragma GCC unroll 5
    for (int first = 0; first < width; first += 8) {
      std::uint64_t block = 0;
#pragma GCC unroll 8
      for (int row = 0; row < 8; ++row) block |= (cells.rows[y + row] >> first & 0xFF) << 8 * row;
#pragma GCC unroll 8
      for (int x = first; x < first + 8; ++x) {
        const std::uint64_t column = block >> (x - first) & low_bits;
        if (x < width) std::memcpy(plane + x * height + y, &column, sizeof column);
      }
    }
  }
}

void write_planes(const State& state, const PerSeat<int>& seats, std::int8_t* planes) {
  write_plane(state.neutral, planes);
  std::int8_t* pawns = planes + (1 + max_seats) * area;
  std::fill(planes + (1 + state.seats) * area, planes + plane_count * area, std::int8_t{0});
  for (int number = 0; number < state.seats; ++number) {
    write_plane(state.owned[seats[number]], planes + (1 + number) * area);
    const Player& player = state.players[seats[number]];
    if (player.alive) pawns[number * area + player.pawn.x * height + player.pawn.y] = 1;
  }
}

/// Cuts the neutral, own and rivals' cells around the pawn out of the planes.
void write_window(const std::int8_t* planes, Cell pawn, std::int8_t* window) {
  std::fill_n(window, 3 * window_area, std::int8_t{0});
  const Cell corner{pawn.x - window_radius, pawn.y - window_radius};
  for (int x = std::max(corner.x, 0); x < std::min(corner.x + window_side, width); ++x) {
    for (int y = std::max(corner.y, 0); y < std::min(corner.y + window_side, height); ++y) {
      const std::int8_t neutral = planes[x * height + y];
      const std::int8_t own = planes[area + x * height + y];
      std::int8_t* cell = window + (x - corner.x) * window_side + y - corner.y;
      cell[0] = neutral;
      cell[window_area] = own;
      cell[2 * window_area] = static_cast<std::int8_t>(1 - neutral - own);
    }
  }
}

/// The offset from `pawn` to the nearest neutral cell. Ties go to the lowest y, then the lowest x.
Cell offset_to_neutral(const Bitboard& neutral, Cell pawn) {
  Cell best;
  int least = width + height;
  const auto consider = [&](Cell offset) {
    const int distance = std::abs(offset.x) + std::abs(offset.y);
    if (distance < least) std::tie(best, least) = std::pair(offset, distance);
  };
  for (int y = 0; y < height; ++y) {
    const Row left = neutral.rows[y] << (63 - pawn.x);
    const Row right = neutral.rows[y] >> pawn.x;
    if (left != 0) consider({-std::countl_zero(left), y - pawn.y});
    if (right != 0) consider({std::countr_zero(right), y - pawn.y});
  }
  return best;
}

/// How many cells of `cells` follow `from` in a straight line, and the cell after those.
std::pair<int, Cell> run_along(const Bitboard& cells, Cell from, Cell direction) {
  for (int length = 0;; ++length) {
    from = {from.x + direction.x, from.y + direction.y};
    if (!on_grid(from) || !cells.has(from)) return {length, from};
  }
}

/// The cells that a step to `cell` would take, if no rival interfered.
int cells_taken_at(const State& state, int seat, Cell cell) {
  if (!on_grid(cell) || !state.neutral.has(cell)) return 0;
  Bitboard own = state.owned[seat];
  Bitboard neutral = state.neutral;
  own.add(cell);
  neutral.remove(cell);
  return 1 + fill_surrounded(cell, own, neutral);
}

void write_features(const State& state, const PerSeat<int>& seats, float* next) {
  const int seat = seats[0];
  const Cell pawn = state.players[seat].pawn;
  int neutral = area;
  for (const Player& player : state.players) neutral -= player.score;
  *next++ = share_of(state.round - 1, last_round(state.seats));
  *next++ = share_of(neutral, area);
  for (const int other : seats) {
    const Player& player = state.players[other];
    const Cell origin = other == seat ? Cell{} : pawn;
    *next++ = player.alive ? 1 : 0;
    *next++ = player.alive && player.can_go_back ? 1 : 0;
    *next++ = share_of(player.score, area);
    *next++ = player.alive ? share_of(player.pawn.x - origin.x, width) : 0;
    *next++ = player.alive ? share_of(player.pawn.y - origin.y, width) : 0;
  }
  const Cell offset = offset_to_neutral(state.neutral, pawn);
  *next++ = static_cast<float>(std::clamp(offset.x, -1, 1));
  *next++ = static_cast<float>(std::clamp(offset.y, -1, 1));
  for (const Cell step : std::span(ray_directions).first(4)) {
    const int taken = cells_taken_at(state, seat, {pawn.x + step.x, pawn.y + step.y});
    *next++ = share_of(std::min(taken, width), width);
    *next++ = share_of(run_along(state.owned[seat], pawn, step).first, width);
  }
  for (const Cell direction : ray_directions) {
    const auto [length, end] = run_along(state.neutral, pawn, direction);
    const bool ends_at_own = on_grid(end) && state.owned[seat].has(end);
    *next++ = share_of(length, width);
    *next++ = ends_at_own ? 1 : 0;
    *next++ = on_grid(end) && !ends_at_own ? 1 : 0;
  }
}

void write_action_mask(const Player& player, std::int8_t* mask) {
  for (const Cell step : action_steps) {
    *mask++ = on_grid({player.pawn.x + step.x, player.pawn.y + step.y}) ? 1 : 0;
  }
  std::fill_n(mask, max_rewind, static_cast<std::int8_t>(player.can_go_back));
}

}  // namespace

Tensor Features::action(const State& state) { return Encoding::action(state); }

std::vector<Tensor> Features::observation(const State& /*state*/) {
  return {Tensor::of<std::int8_t>("planes", {plane_count, width, height}, 0, 1),
          Tensor::of<std::int8_t>("window", {3, window_side, window_side}, 0, 1),
          Tensor::of<float>("features", {feature_count}, -1, 1),
          Tensor::of<std::int8_t>("action_mask", {action_count}, 0, 1)};
}

void Features::observe(const State& state, int seat, std::span<void* const> arrays) {
  PerSeat<int> seats{0, 1, 2, 3};
  std::swap(seats[0], seats[seat]);
  auto* planes = static_cast<std::int8_t*>(arrays[0]);
  write_planes(state, seats, planes);
  write_window(planes, state.players[seat].pawn, static_cast<std::int8_t*>(arrays[1]));
  write_features(state, seats, static_cast<float*>(arrays[2]));
  write_action_mask(state.players[seat], static_cast<std::int8_t*>(arrays[3]));
}

void Features::decode(const State& state, int seat, std::span<const Action> action, Order& order) {
  order = order_of_action(state.players[seat], action[0]);
}

void Features::encode(const State& state, int seat, const Order& order,
                      std::span<std::int64_t> action) {
  if (order.goes_back) {
    action[0] = std::ssize(action_steps) + order.rounds - 1;
    return;
  }
  const Cell pawn = state.players[seat].pawn;
  const Cell next = step_towards(pawn, order.target);
  const Cell step{next.x - pawn.x, next.y - pawn.y};
  action[0] = std::ranges::find(action_steps, step) - action_steps.begin();
}

}  // namespace landgrab::bttc
