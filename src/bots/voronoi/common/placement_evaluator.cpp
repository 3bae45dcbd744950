#include "bots/voronoi/common/placement_evaluator.hpp"

#include <cassert>

namespace landgrab::voronoi {

void PlacementEvaluator::begin(const View& view, EnemyForecast& forecast,
                               const Valuation& valuation, std::vector<std::optional<Cell>> cells) {
  rules_ = view.state.rules();
  seat_ = view.seat;
  forecast_ = &forecast;
  valuation_ = &valuation;
  cells_ = std::move(cells);
  lifted_ = 0;
  placed_ = {};
  if (waiting_.size() <= cells_.size()) waiting_.resize(cells_.size() + 1);
  waiting_[cells_.size()] = {};
  for (std::size_t index = cells_.size(); index-- > 1;) {
    waiting_[index] = waiting_[index + 1];
    if (cells_[index]) add(waiting_[index], *cells_[index]);
  }
}

void PlacementEvaluator::add(Cover& cover, Cell cell) {
  forecast_->won.of(cell).add_to(cover.won);
  forecast_->denied.of(cell).add_to(cover.denied);
  forecast_->certain.of(cell).add_to(cover.certain);
}

void PlacementEvaluator::lift() {
  if (lifted_ + 1 < cells_.size()) {
    const Cover& waiting = waiting_[lifted_ + 1];
    for (int x = 0; x < rules_.size; ++x) {
      others_.won.rows[x] = placed_.won.rows[x] | waiting.won.rows[x];
      others_.denied.rows[x] = placed_.denied.rows[x] | waiting.denied.rows[x];
      others_.certain.rows[x] = placed_.certain.rows[x] | waiting.certain.rows[x];
    }
  } else {
    others_ = placed_;
  }
  if (lifted_ == cells_.size()) cells_.emplace_back();
  cells_[lifted_].reset();

  const Cell home = rules_.home(seat_);
  int guard = 2 * max_size * max_size;
  other_cells_.clear();
  for (const auto& cell : cells_) {
    if (!cell) continue;
    other_cells_.push_back(*cell);
    guard = std::min(
        guard, (cell->x - home.x) * (cell->x - home.x) + (cell->y - home.y) * (cell->y - home.y));
  }
  guard_distance_ = std::sqrt(guard);
  expected_.survey(others_.won, other_cells_, home, rules_.size, *valuation_);
  certain_.survey(others_.certain, other_cells_, home, rules_.size, *valuation_);
  for (int seat = 0; seat < seats; ++seat)
    enemy_supplies_[seat].survey(seat, rules_, *forecast_, others_.denied, *valuation_);
}

void PlacementEvaluator::place(std::optional<Cell> cell) {
  assert(lifted_ < cells_.size());
  if (cell) add(placed_, *cell);
  cells_[lifted_++] = cell;
}

double PlacementEvaluator::new_cells(const Claim& claim, const Bitboard& cover) const {
  double worth = 0;
  int x = claim.first;
  for (const RowSpan span : claim.stretches) {
    worth += valuation_->of(x, span.cells() & ~cover.rows[x]);
    ++x;
  }
  return worth;
}

double PlacementEvaluator::gain(Cell cell) {
  assert(lifted_ < cells_.size() && !cells_[lifted_] && "lift a unit first");
  const Valuation& valuation = *valuation_;
  const Claim won = forecast_->won.of(cell);
  const Claim denied = forecast_->denied.of(cell);
  double gain = -valuation.unit;
  for (EnemySupply& enemy_supply : enemy_supplies_) gain += enemy_supply.loss_to(cell, denied);

  const OwnSupply::Relief expected = expected_.relief(won);
  if (expected.units == 0) return gain;
  const int neighbour = forecast_->without_us.owner(cell);
  const double risk =
      neighbour == nobody ? std::ranges::max(valuation.risk) : valuation.risk[neighbour];
  const int certain = certain_.relief(forecast_->certain.of(cell)).units;
  gain += valuation.unit * ((1 - risk) * expected.units + risk * certain);

  gain += expected.cells + (1 - valuation.ties) * new_cells(won, others_.won);
  if (valuation.ties > 0) gain += valuation.ties * new_cells(denied, others_.denied);

  if (guard_distance_ > valuation.guard_range) {
    const double range = std::max(valuation.guard_range, distance(cell, rules_.home(seat_)));
    gain += valuation.guard_cost * std::max(0.0, guard_distance_ - range);
  }
  return gain;
}

}  // namespace landgrab::voronoi
