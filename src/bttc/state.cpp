#include "bttc/state.hpp"

#include <bit>
#include <cassert>

#include "bttc/surround.hpp"
#include "core/error.hpp"
#include "core/random.hpp"
#include "core/text.hpp"

namespace landgrab::bttc {
namespace {

Bitboard surrounded_by(const Bitboard& own, const Bitboard& neutral) {
  Bitboard open = Bitboard::full() - own - neutral;
  for (Row& row : open.rows) row |= 1 | Row{1} << (width - 1);
  open.rows.front() = open.rows.back() = full_row;
  open -= own;
  for (Bitboard before; open != before;) {
    before = open;
    open = open.grown() - own;
  }
  return neutral - open;
}

}  // namespace

State State::opening(std::span<const Cell> starts) {
  assert(starts.size() <= max_seats);
  State state;
  for (const Cell start : starts) state.players[state.seats++] = {start, 0, true, true};
  state.take_cells();
  return state;
}

bool State::step(const PerSeat<Cell>& targets) {
  assert(seats <= max_seats);
  bool moved = false;
  for (int seat = 0; seat < seats; ++seat) {
    Player& player = players[seat];
    if (!player.alive) continue;
    assert(on_grid(player.pawn) && on_grid(targets[seat]));
    moved |= player.pawn != targets[seat];
    player.pawn = step_towards(player.pawn, targets[seat]);
  }
  take_cells();
  ++round;
  return moved;
}

std::uint64_t State::hash() const {
  // A sum of independent terms, so that the processor can work on several at once. Each term mixes
  // a word of the state with that word's position.
  std::uint64_t sum = 0;
  std::uint64_t position = 0;
  const auto add = [&](std::uint64_t word) {
    sum += Random(static_cast<Seed>(word | ++position << width)).next();
  };
  add(round * (max_seats + 1) + seats);
  for (int seat = 0; seat < seats; ++seat) {
    const Player& player = players[seat];
    add(index_of(player.pawn) * 4 + (player.alive ? 2 : 0) + (player.can_go_back ? 1 : 0));
    for (const Row row : owned[seat].rows) add(row);
  }
  return sum;
}

void State::take_cells() {
  unsigned takers = 0;
  for (int seat = 0; seat < seats; ++seat) {
    Player& player = players[seat];
    if (!player.alive || !neutral.has(player.pawn)) continue;
    int here = 0;
    for (const Player& other : players) here += other.alive && other.pawn == player.pawn ? 1 : 0;
    if (here > 1) continue;
    neutral.remove(player.pawn);
    owned[seat].add(player.pawn);
    ++player.score;
    takers |= 1U << seat;
  }
  // Only once all have taken their cells, since one player's may spoil another's region.
  for (; takers != 0; takers &= takers - 1) {
    const int seat = std::countr_zero(takers);
    players[seat].score += fill_surrounded(players[seat].pawn, owned[seat], neutral);
  }
}

void State::check() const {
  if (seats < min_players || seats > max_seats) {
    throw InputError("a game has {} to {} players, not {}", min_players, max_seats, seats);
  }
  if (round < 1 || round > last_round(seats) + 1) {
    throw InputError("the round must be from 1 to {}, not {}", last_round(seats) + 1, round);
  }
  for (int seat = 0; seat < seats; ++seat) {
    if (const Cell pawn = players[seat].pawn; !on_grid(pawn)) {
      throw InputError("the pawn at ({}, {}) is off the {} x {} grid", pawn.x, pawn.y, width,
                       height);
    }
    // A step looks for fills only beside the cell that it takes.
    surrounded_by(owned[seat], neutral).for_each([seat](Cell cell) {
      throw InputError("seat {} surrounds the neutral cell ({}, {}), so it would own it", seat,
                       cell.x, cell.y);
    });
  }
}

int State::owner(Cell cell) const {
  for (int seat = 0; seat < seats; ++seat) {
    if (owned[seat].has(cell)) return seat;
  }
  return nobody;
}

std::string State::board() const {
  std::string text(area, '.');
  for (int seat = 0; seat < seats; ++seat) {
    owned[seat].for_each([&](Cell cell) { text[index_of(cell)] = static_cast<char>('0' + seat); });
  }
  return text;
}

void State::set_board(std::string_view text) {
  if (text.size() != area) throw InputError("a board has {} cells, not {}", area, text.size());
  neutral = Bitboard::full();
  owned = {};
  for (int index = 0; index < area; ++index) {
    if (text[index] == '.') continue;
    const int seat = text[index] - '0';
    if (seat < 0 || seat >= seats) {
      throw InputError("a cell is '.' or a player's digit, not {}", quote(text.substr(index, 1)));
    }
    owned[seat].add({index % width, index / width});
  }
  for (int seat = 0; seat < seats; ++seat) {
    neutral -= owned[seat];
    players[seat].score = owned[seat].count();
  }
}

}  // namespace landgrab::bttc
