#include "bots/voronoi/common/valuation.hpp"

namespace landgrab::voronoi {

void Valuation::appraise(const View& view, const ValuationWeights& weights,
                         const TargetSelector& targets, const MovePredictor& predictor) {
  const Rules& rules = view.state.rules();
  home_ = rules.home(view.seat);
  ties = weights.ties;

  const double time = std::min(1.0, (rules.days - view.state.day() + 2) / weights.days_to_earn);
  const double scale = rules.size * rules.size / 1e4;
  const auto army = static_cast<double>(view.army().size());
  unit = scale * time * (weights.unit / (5 + army) + weights.unit_floor);

  double threat = 2 * rules.size;
  for (int seat = 0; seat < seats; ++seat) {
    const double surprise = predictor.surprise(seat);
    risk[seat] = std::min(1.0, weights.least_risk + weights.caution * surprise);
    const bool spared = targets.towards(seat) == TargetSelector::Stance::quiet;
    kill_[seat] = unit * weights.kill * (spared ? 1 - weights.truce : 1);
    for (const MovePredictor::Track& track : predictor.tracks(seat)) {
      threat = std::min(threat, distance(track.tomorrow, centre_of(home_)));
    }
  }
  guard_range = std::max(1.0, weights.guard * threat - 2);
  guard_cost = unit / 4;
  appraise_cells(view, weights, targets);
}

void Valuation::appraise_cells(const View& view, const ValuationWeights& weights,
                               const TargetSelector& targets) {
  const Rules& rules = view.state.rules();
  const int last = rules.size - 1;
  if (nearness_[0][0] == 0) {
    for (int x = 0; x <= last; ++x) {
      for (int y = 0; y <= last; ++y) {
        const double range = distance(Cell{x, y}, Cell{0, 0}) / rules.size;
        nearness_[x][y] = static_cast<float>(std::exp(-range / weights.raid_range));
      }
    }
  }
  // A raid needs time to get there, and more to pay.
  const double time =
      std::clamp((rules.days - view.state.day()) / (1.5 * rules.size) - 0.3, 0.0, 1.0);
  PerSeat<float> prizes{};
  Bitboard spared{};
  for (int seat = 0; seat < seats; ++seat) {
    const auto stance = targets.towards(seat);
    const double raid =
        weights.raid * (stance == TargetSelector::Stance::attack ? 1 + weights.focus : 1);
    prizes[seat] = static_cast<float>(time * (seat == view.seat ? weights.hearth : raid));
    if (seat == view.seat || stance != TargetSelector::Stance::quiet) continue;
    for (int x = 0; x <= last; ++x)
      spared.rows[x] |= view.state.territory().controlled[seat].rows[x];
  }
  const auto spared_share = static_cast<float>(1 - time * weights.truce);
  for (int x = 0; x <= last; ++x) {
    const auto& near = nearness_[x];
    const auto& far = nearness_[last - x];
    Row row = spared.rows[x];
    for (int y = 0; y <= last; ++y, row >>= 1) {
      const float worth = 1 + prizes[0] * near[y] + prizes[1] * near[last - y] +
                          prizes[2] * far[last - y] + prizes[3] * far[y];
      sums_[x][y + 1] = sums_[x][y] + ((row & 1) != 0 ? worth * spared_share : worth);
    }
  }
}

double Valuation::of_enemy(int seat, Cell cell) const {
  // One that steps onto our home kills the whole army, so near there any trade is a good one.
  constexpr double alarm_range = 8;
  return kill_[seat] + 2 * unit * std::max(0.0, 1 - distance(cell, home_) / alarm_range);
}

}  // namespace landgrab::voronoi
