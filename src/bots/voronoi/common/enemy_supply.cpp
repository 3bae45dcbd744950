#include "bots/voronoi/common/enemy_supply.hpp"

#include <cassert>

#include "voronoi/supply.hpp"

namespace landgrab::voronoi {
namespace {

int run_count(Row row) {
  int count = 0;
  for (; row != 0; row &= row + (row & -row)) ++count;
  return count;
}

}  // namespace

void EnemySupply::survey(int seat, const Rules& rules, const EnemyForecast& forecast,
                         const Bitboard& denied, const Valuation& valuation) {
  seat_ = seat;
  home_ = rules.home(seat);
  size_ = rules.size;
  forecast_ = &forecast;
  denied_ = &denied;
  valuation_ = &valuation;
  knows_supply_ = false;
}

void EnemySupply::work_out_supply() {
  const Bitboard& theirs = forecast_->without_us.controlled[seat_];
  for (int x = 0; x < size_; ++x) supplied_.rows[x] = theirs.rows[x] & ~denied_->rows[x];
  Bitboard cut_off;  // NOLINT(*-member-init): written whole by the next line.
  if (find_cut_off(supplied_, home_, size_, cut_off)) {
    for (int x = 0; x < size_; ++x) supplied_.rows[x] ^= cut_off.rows[x];
  }
  knows_supply_ = true;
}

// The Euler number of a region, its pieces less its holes, is a sum over pairs of rows. The rows
// that change therefore show whether a piece has come off, and most claims need no flood fill.
bool EnemySupply::splits(const Claim& denied, int first, int last) const {
  int change = 0;
  Row old_above = first > 0 ? supplied_.rows[first - 1] : 0;
  Row new_above = old_above;
  for (int x = first; x <= last + 1; ++x) {
    const Row old_row = x < size_ ? supplied_.rows[x] : 0;
    const Row new_row = old_row & ~denied.row(x);
    change += run_count(new_row | new_above) - run_count(new_row);
    change -= run_count(old_row | old_above) - run_count(old_row);
    old_above = old_row;
    new_above = new_row;
  }
  return change > 0;
}

double EnemySupply::loss_to(Cell cell, const Claim& denied) {
  assert(forecast_ != nullptr && is_on_board(cell, size_));
  if (forecast_->enemies[seat_].empty()) return 0;
  const Bitboard& theirs = forecast_->without_us.controlled[seat_];
  const auto untouched = [&](int x) {
    return (denied.stretches[x - denied.first].cells() & theirs.rows[x] & ~denied_->rows[x]) == 0;
  };
  int first = denied.first;
  int last = denied.end() - 1;
  while (first <= last && untouched(first)) ++first;
  if (first > last) return 0;
  while (untouched(last)) --last;

  if (!knows_supply_) work_out_supply();
  const bool collides = forecast_->expected_field.squared(cell) == 0;
  if (!collides && !denied.has(home_) && !splits(denied, first, last)) return 0;

  Bitboard left = supplied_;
  for (int x = first; x <= last; ++x) left.rows[x] &= ~denied.row(x);
  Bitboard cut_off;  // NOLINT(*-member-init): written whole by the next line.
  find_cut_off(left, home_, size_, cut_off);
  double loss = 0;
  for (const Unit& unit : forecast_->enemies[seat_]) {
    const Cell own = unit.cell();
    if (cut_off.has(own) || (own == cell && supplied_.has(own)))
      loss += valuation_->of_enemy(seat_, own);
  }
  if (loss == 0) return 0;
  // We share the freed cells with the other players.
  for (int x = 0; x < size_; ++x) loss += 0.5 * valuation_->of(x, cut_off.rows[x]);
  return loss;
}

}  // namespace landgrab::voronoi
