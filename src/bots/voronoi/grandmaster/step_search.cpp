#include "bots/voronoi/grandmaster/step_search.hpp"

#include <algorithm>
#include <numeric>

namespace landgrab::voronoi {

void StepSearch::observe(const View& view, const SceneTracker& tracker) {
  size_ = view.state.rules().size;
  predictor_.observe(view.state, view.seat);
  targets_.observe(view);
  valuation_.appraise(view,
                      {.unit = weights_.unit,
                       .unit_floor = 28,
                       .kill = weights_.kill,
                       .caution = weights_.caution,
                       .least_risk = 0.03,
                       .raid = weights_.raid,
                       .raid_range = 0.11,
                       .focus = 2.2,
                       .hearth = 1,
                       .guard = home_guard,
                       .truce = 0.3,
                       .ties = 0,
                       .days_to_earn = 100},
                      targets_, predictor_);
  forecast_enemies(view, tracker);
}

void StepSearch::forecast_enemies(const View& view, const SceneTracker& tracker) {
  const Rules& rules = view.state.rules();
  const bool spawns_again = rules.spawned_by(rules.days) > rules.spawned_by(view.state.day());
  Bitboard possible{};
  for (int seat = 0; seat < seats; ++seat) {
    Army& army = tomorrow_.enemies[seat];
    army.clear();
    for (int index = 0; const MovePredictor::Track& track : predictor_.tracks(seat)) {
      if (!tracker.tracks(seat)[index++].is_kept) continue;
      army.push_back({track.id, track.tomorrow.x, track.tomorrow.y});
      possible.add(track.tomorrow.cell());
      for_each_cell_in_reach(track.place, rules.size, [&](Cell cell) { possible.add(cell); });
    }
    // Expecting the next recruit at a captured home keeps a unit of ours on watch there.
    if (seat != view.seat && army.empty() && spawns_again) {
      const Point home = centre_of(rules.home(seat));
      army.push_back({0, home.x, home.y});
      possible.add(home.cell());
    }
  }
  tomorrow_.survey(rules, possible);
}

void StepSearch::begin(const View& view, std::span<const Point> places) {
  const SafetyWeights safety{weights_.safety,
                             weights_.threat,
                             {static_cast<float>(weights_.margin)},
                             {static_cast<float>(weights_.enemy_margin)}};
  evaluator_.begin(view, tomorrow_, valuation_, safety, places);
}

Logits StepSearch::rate(Point from, const Logits& logits, int cells) {
  evaluator_.lift();
  std::array<int, action_count> order{};
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int action) { return std::pair(-logits[action], action); });

  // A cell is rated once, at the likeliest step into it.
  const double cells_per_logit = std::max(weights_.network * valuation_.unit, 1e-3);
  std::array<Cell, action_count> tried{};
  std::array<double, action_count> gains{};
  int count = 0;
  Logits bonuses{};
  for (const int action : order) {
    const Point place = within_board(from + step_of(action), size_);
    const auto index =
        std::find(tried.begin(), tried.begin() + count, place.cell()) - tried.begin();
    if (index == count && count < cells) {
      tried[count] = place.cell();
      gains[count++] = evaluator_.gain(place);
    }
    bonuses[action] =
        index < count ? static_cast<float>((gains[index] - gains[0]) / cells_per_logit) : -1e9F;
  }
  return bonuses;
}

}  // namespace landgrab::voronoi
