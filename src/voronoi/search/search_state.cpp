#include "voronoi/search/search_state.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <span>

#include "core/random.hpp"
#include "voronoi/supply.hpp"

namespace landgrab::voronoi {
namespace {

/// Keys are added, not XORed, so that two units on one cell do not cancel.
std::uint64_t unit_key(int seat, Cell cell) {
  return Random((seat * max_size + cell.x) * max_size + cell.y).next();
}

std::uint64_t day_key(int day) { return Random(-1 - day).next(); }

/// Whether the cells in the box from `low` to `high` touch its rim and are plainly connected: one
/// run in each row, and each run touching the next. Other connected shapes give false. The box may
/// stick out of the board by one cell.
bool is_one_piece(const Bitboard& cells, Cell low, Cell high, int size) {
  const Row rim = (low.y >= 0 ? Row{1} << low.y : 0) | (high.y < size ? Row{1} << high.y : 0);
  const Row columns =
      (~Row{0} >> (max_size - 1 - std::min(high.y, size - 1))) & (~Row{0} << std::max(low.y, 0));
  Row seen = 0;
  Row previous = 0;
  bool on_rim = false;
  for (int x = std::max(low.x, 0); x <= std::min(high.x, size - 1); ++x) {
    const Row row = cells.rows[x] & columns;
    if (row != 0 && (lowest_run(row) != row || (seen != 0 && (widened(previous) & row) == 0)))
      return false;
    on_rim = on_rim || (row != 0 && (x == low.x || x == high.x));
    seen |= row;
    previous = row;
  }
  return on_rim || (seen & rim) != 0;
}

}  // namespace

SearchState::SearchState(const State& state)
    : SearchState(state.rules(), state.day(), state.armies(), state.totals()) {}

SearchState::SearchState(const Rules& rules, int day, const Armies& armies,
                         const PerSeat<Score>& totals)
    : rules_(rules), boards_(1) {
  Board& first = board();
  first.day = day;
  first.armies = armies;
  first.totals = totals;
  for (int seat = 0; seat < seats; ++seat) {
    for (int unit = 0; unit < std::ssize(first.armies[seat]); ++unit)
      put(seat, unit, first.armies[seat][unit].cell());
  }
}

void SearchState::Board::survey(const Rules& rules) {
  territory.survey(armies, rules);
  for (int seat = 0; seat < seats; ++seat)
    any_cut_off[seat] =
        find_cut_off(territory.controlled[seat], rules.home(seat), rules.size, cut_off[seat]);
  is_surveyed = true;
}

void SearchState::put(int seat, int unit, Cell cell) {
  assert(is_on_board(cell, rules_.size));
  Board& now = board();
  Unit& moved = now.armies[seat][unit];
  if (now.hash) *now.hash += unit_key(seat, cell) - unit_key(seat, moved.cell());
  moved.x = cell.x + 0.5;
  moved.y = cell.y + 0.5;
}

std::uint64_t SearchState::hash() const {
  Board& now = board();
  if (now.hash) return *now.hash;
  std::uint64_t sum = day_key(now.day);
  for (int seat = 0; seat < seats; ++seat) {
    for (const Unit& unit : now.armies[seat]) sum += unit_key(seat, unit.cell());
  }
  return now.hash.emplace(sum);
}

void SearchState::begin_board() {
  if (++current_ == boards_.size()) boards_.emplace_back();
  const Board& last = boards_[current_ - 1];
  Board& next = board();
  next.is_surveyed = false;
  next.hash.reset();
  next.day = last.day;
  next.armies = last.armies;
  next.totals = last.totals;
  changes_.emplace_back();
  has_tiles_ = false;
}

void SearchState::index_tiles() {
  if (!has_tiles_) tiles_.reset(armies(), rules_, territory());
  has_tiles_ = true;
}

bool SearchState::meets_enemy(int seat, Cell from, Cell to) const {
  const Bitboard& own = territory().controlled[seat];
  if (!own.has(from)) return true;
  for (int other = 0; other < seats && !own.has(to); ++other) {
    if (other != seat && std::ranges::count(armies()[other], to, &Unit::cell) > 0) return true;
  }
  return false;
}

void SearchState::move(int seat, int unit, Cell to) {
  assert(seat >= 0 && seat < seats && unit >= 0 && unit < std::ssize(armies()[seat]));
  const Cell from = armies()[seat][unit].cell();
  // Under the 2022 rules a shared cell takes units off the map, whose effect has no bound.
  if (rules_.set == RuleSet::class_2022 && meets_enemy(seat, from, to)) {
    begin_board();
    return put(seat, unit, to);
  }
  index_tiles();
  put(seat, unit, to);
  Change change{seat, unit, from, replaced_tiles_.size(), {}, board().any_cut_off};
  tiles_.move(seat, unit, to, replaced_tiles_);

  // For each seat, the box around the cells that it has won or lost.
  PerSeat<Cell> low;
  low.fill({max_size, max_size});
  PerSeat<Cell> high;
  high.fill({-1, -1});
  for (const TileMap::Tile& old : std::span(replaced_tiles_).subspan(change.first_tile)) {
    const auto& now = tiles_.cells(old.origin);
    for (int owner = 0; owner < seats; ++owner) {
      const std::uint64_t changed = old.cells[owner] ^ now[owner];
      if (changed == 0) continue;
      copy_tile(owner, old.origin, old.cells[owner], now[owner]);
      std::uint64_t columns = changed;
      for (const int shift : {32, 16, 8}) columns |= columns >> shift;
      const auto [x, y] = old.origin;
      low[owner] = {std::min(low[owner].x, x + std::countr_zero(changed) / 8),
                    std::min(low[owner].y, y + std::countr_zero(columns & 0xFF))};
      high[owner] = {std::max(high[owner].x, x + 7 - std::countl_zero(changed) / 8),
                     std::max(high[owner].y, y + 7 - std::countl_zero(columns << 56))};
    }
  }
  for (int owner = 0; owner < seats; ++owner) {
    if (high[owner].x >= 0) update_supply(owner, low[owner], high[owner], change);
  }
  changes_.push_back(change);
}

void SearchState::copy_tile(int seat, Cell origin, std::uint64_t before, std::uint64_t after) {
  board().territory.cells[seat] += std::popcount(after) - std::popcount(before);
  // Byte s of a row holds the cells from y = 8 s on.
  auto* bytes = reinterpret_cast<std::uint8_t*>(&board().territory.controlled[seat].rows[origin.x]);
  for (int x = 0; x < TileMap::side; ++x)
    bytes[x * sizeof(Row) + origin.y / TileMap::side] = static_cast<std::uint8_t>(after >> (8 * x));
}

// Suppose that a seat had no cut-off cells, and that the box is widened by a rim of unchanged
// cells. If the seat's cells in that box are still one piece, any old path home can be rerouted
// through it, so nothing is cut off now. Only the other cases need a flood fill of the whole board.
void SearchState::update_supply(int seat, Cell low, Cell high, Change& change) {
  const Bitboard& controlled = board().territory.controlled[seat];
  const Cell home = rules_.home(seat);
  low = {low.x - 1, low.y - 1};
  high = {high.x + 1, high.y + 1};
  const bool holds_home =
      home.x >= low.x && home.x <= high.x && home.y >= low.y && home.y <= high.y;
  if (!board().any_cut_off[seat] && !holds_home && is_one_piece(controlled, low, high, rules_.size))
    return;
  change.flooded[seat] = true;
  if (board().any_cut_off[seat]) replaced_cut_offs_.push_back(board().cut_off[seat]);
  board().any_cut_off[seat] = find_cut_off(controlled, home, rules_.size, board().cut_off[seat]);
}

void SearchState::play_day(const PerSeat<Destinations>& destinations) {
  assert(!is_over());
  begin_board();
  for (int seat = 0; seat < seats; ++seat) {
    assert(destinations[seat].size() <= armies()[seat].size());
    for (int unit = 0; const Cell cell : destinations[seat]) put(seat, unit++, cell);
  }
  Board& now = surveyed();
  for (int seat = 0; seat < seats; ++seat) {
    const auto is_lost = [&](const Unit& unit) { return !now.is_supplied(seat, unit.cell()); };
    if (std::erase_if(now.armies[seat], is_lost) > 0) now.is_surveyed = false;
  }
  const Territory& scored = rules_.set == RuleSet::statement ? now.territory : territory();
  for (int seat = 0; seat < seats; ++seat) now.totals[seat] += scored.cells[seat];

  ++now.day;
  if (is_over() || !rules_.spawns_on(now.day)) return;
  for (int seat = 0; seat < seats; ++seat) {
    const Cell home = rules_.home(seat);
    now.armies[seat].push_back({rules_.spawned_by(now.day), home.x + 0.5, home.y + 0.5});
  }
  now.is_surveyed = false;
}

void SearchState::undo_move(const Change& change) {
  index_tiles();
  put(change.seat, change.unit, change.from);
  tiles_.set_site(change.seat, change.unit, change.from);
  for (const TileMap::Tile& old : std::span(replaced_tiles_).subspan(change.first_tile)) {
    const auto& now = tiles_.cells(old.origin);
    for (int seat = 0; seat < seats; ++seat) {
      if (now[seat] != old.cells[seat]) copy_tile(seat, old.origin, now[seat], old.cells[seat]);
    }
    tiles_.restore(old);
  }
  replaced_tiles_.resize(change.first_tile);
  for (int seat = seats - 1; seat >= 0; --seat) {
    if (!change.flooded[seat] || !change.any_cut_off[seat]) continue;
    board().cut_off[seat] = replaced_cut_offs_.back();
    replaced_cut_offs_.pop_back();
  }
  board().any_cut_off = change.any_cut_off;
}

void SearchState::undo() {
  assert(!changes_.empty());
  if (changes_.back().seat != nobody) {
    undo_move(changes_.back());
  } else {
    --current_;
    has_tiles_ = false;
  }
  changes_.pop_back();
}

}  // namespace landgrab::voronoi
