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
    : territory_(state.territory()),
      rules_(state.rules()),
      day_(state.day()),
      armies_(state.armies()),
      totals_(state.totals()) {
  for (int seat = 0; seat < seats; ++seat) {
    for (int unit = 0; unit < std::ssize(armies_[seat]); ++unit)
      put(seat, unit, armies_[seat][unit].cell());
  }
  refresh_supply();
  refresh_hash();
}

void SearchState::put(int seat, int unit, Cell cell) {
  assert(is_on_board(cell, rules_.size));
  armies_[seat][unit].x = cell.x + 0.5;
  armies_[seat][unit].y = cell.y + 0.5;
}

void SearchState::refresh_supply() {
  has_tiles_ = false;
  for (int seat = 0; seat < seats; ++seat) {
    any_cut_off_[seat] =
        find_cut_off(territory_.controlled[seat], rules_.home(seat), rules_.size, cut_off_[seat]);
  }
}

void SearchState::refresh_hash() {
  hash_ = day_key(day_);
  for (int seat = 0; seat < seats; ++seat) {
    for (const Unit& unit : armies_[seat]) hash_ += unit_key(seat, unit.cell());
  }
}

void SearchState::take_snapshot() {
  if (snapshot_count_ == snapshots_.size()) snapshots_.emplace_back();
  Snapshot& snapshot = snapshots_[snapshot_count_++];
  snapshot.territory = territory_;
  snapshot.day = day_;
  snapshot.armies = armies_;
  snapshot.totals = totals_;
  snapshot.hash = hash_;
  changes_.push_back({.flooded = {true, true, true, true}, .any_cut_off = any_cut_off_});
  for (int seat = 0; seat < seats; ++seat) {
    if (any_cut_off_[seat]) replaced_cut_offs_.push_back(cut_off_[seat]);
  }
}

bool SearchState::meets_enemy(int seat, Cell from, Cell to) const {
  const Bitboard& own = territory_.controlled[seat];
  if (!own.has(from)) return true;
  for (int other = 0; other < seats && !own.has(to); ++other) {
    if (other != seat && std::ranges::count(armies_[other], to, &Unit::cell) > 0) return true;
  }
  return false;
}

void SearchState::move(int seat, int unit, Cell to) {
  assert(seat >= 0 && seat < seats && unit >= 0 && unit < std::ssize(armies_[seat]));
  const Cell from = armies_[seat][unit].cell();
  // Under the 2022 rules a shared cell takes units off the map, whose effect has no bound.
  if (rules_.set == RuleSet::class_2022 && meets_enemy(seat, from, to)) {
    take_snapshot();
    put(seat, unit, to);
    territory_.survey(armies_, rules_);
    refresh_supply();
    return refresh_hash();
  }
  if (!has_tiles_) tiles_.reset(armies_, rules_, territory_);
  has_tiles_ = true;
  put(seat, unit, to);
  hash_ += unit_key(seat, to) - unit_key(seat, from);
  Change change{seat, unit, from, replaced_tiles_.size(), {}, any_cut_off_};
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
  territory_.cells[seat] += std::popcount(after) - std::popcount(before);
  // Byte s of a row holds the cells from y = 8 s on.
  auto* bytes = reinterpret_cast<std::uint8_t*>(&territory_.controlled[seat].rows[origin.x]);
  for (int x = 0; x < TileMap::side; ++x)
    bytes[x * sizeof(Row) + origin.y / TileMap::side] = static_cast<std::uint8_t>(after >> (8 * x));
}

// Suppose that a seat had no cut-off cells, and that the box is widened by a rim of unchanged
// cells. If the seat's cells in that box are still one piece, any old path home can be rerouted
// through it, so nothing is cut off now. Only the other cases need a flood fill of the whole board.
void SearchState::update_supply(int seat, Cell low, Cell high, Change& change) {
  const Bitboard& controlled = territory_.controlled[seat];
  const Cell home = rules_.home(seat);
  low = {low.x - 1, low.y - 1};
  high = {high.x + 1, high.y + 1};
  const bool holds_home =
      home.x >= low.x && home.x <= high.x && home.y >= low.y && home.y <= high.y;
  if (!any_cut_off_[seat] && !holds_home && is_one_piece(controlled, low, high, rules_.size))
    return;
  change.flooded[seat] = true;
  if (any_cut_off_[seat]) replaced_cut_offs_.push_back(cut_off_[seat]);
  any_cut_off_[seat] = find_cut_off(controlled, home, rules_.size, cut_off_[seat]);
}

bool SearchState::remove_unsupplied() {
  std::size_t lost = 0;
  for (int seat = 0; seat < seats; ++seat) {
    lost += std::erase_if(armies_[seat],
                          [&](const Unit& unit) { return !is_supplied(seat, unit.cell()); });
  }
  return lost > 0;
}

void SearchState::play_day(const PerSeat<Destinations>& destinations) {
  assert(!is_over());
  take_snapshot();
  for (int seat = 0; seat < seats; ++seat) {
    assert(destinations[seat].size() <= armies_[seat].size());
    for (int unit = 0; const Cell cell : destinations[seat]) put(seat, unit++, cell);
  }
  territory_.survey(armies_, rules_);
  refresh_supply();
  const bool any_lost = remove_unsupplied();
  if (any_lost && rules_.set == RuleSet::class_2022) territory_.survey(armies_, rules_);
  for (int seat = 0; seat < seats; ++seat) totals_[seat] += territory_.cells[seat];

  ++day_;
  const bool spawns = !is_over() && rules_.spawns_on(day_);
  for (int seat = 0; spawns && seat < seats; ++seat) {
    const Cell home = rules_.home(seat);
    armies_[seat].push_back({rules_.spawned_by(day_), home.x + 0.5, home.y + 0.5});
  }
  if (spawns || (any_lost && rules_.set == RuleSet::statement)) territory_.survey(armies_, rules_);
  if (spawns || any_lost) refresh_supply();
  refresh_hash();
}

void SearchState::undo_move(const Change& change) {
  if (!has_tiles_) tiles_.reset(armies_, rules_, territory_);
  has_tiles_ = true;
  const Cell to = armies_[change.seat][change.unit].cell();
  hash_ += unit_key(change.seat, change.from) - unit_key(change.seat, to);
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
}

void SearchState::undo() {
  assert(!changes_.empty());
  const Change change = changes_.back();
  changes_.pop_back();
  if (change.seat != nobody) {
    undo_move(change);
  } else {
    Snapshot& snapshot = snapshots_[--snapshot_count_];
    territory_ = snapshot.territory;
    day_ = snapshot.day;
    armies_.swap(snapshot.armies);
    hash_ = snapshot.hash;
    totals_ = snapshot.totals;
    has_tiles_ = false;
  }
  for (int seat = seats - 1; seat >= 0; --seat) {
    if (!change.flooded[seat] || !change.any_cut_off[seat]) continue;
    cut_off_[seat] = replaced_cut_offs_.back();
    replaced_cut_offs_.pop_back();
  }
  any_cut_off_ = change.any_cut_off;
}

}  // namespace landgrab::voronoi
