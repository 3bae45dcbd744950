#include "bots/voronoi/grandmaster/reply_search.hpp"

#include "search/network.hpp"

namespace landgrab::voronoi {

void ReplySearch::guess(int own_seat, const MovePredictor& predictor, const PolicyNetwork& network,
                        int scenarios) {
  // In the middle of what the network was trained on.
  constexpr Prices typical{1.3F, 0.8F, 4};
  seat_ = own_seat;
  states_.clear();
  scenarios_.assign(scenarios, {});
  for (int seat = 0; seat < seats && scenarios > 0; ++seat) {
    if (seat == seat_) continue;
    const double departure = 0.1 + 1.5 * predictor.surprise(seat);
    for (const int index : network.kept(seat)) {
      const MovePredictor::Track& track = predictor.tracks(seat)[index];
      const bool is_near = track.range < range;
      const Policy policy = is_near ? network.policy(seat, index, typical) : Policy{};
      for (Armies& armies : scenarios_) {
        Point place = track.tomorrow;
        if (is_near && random_.chance(departure))
          place = track.place + step_of(pick(policy, random_.fraction()));
        armies[seat].push_back({track.id, place.x, place.y});
      }
    }
  }
}

void ReplySearch::begin(const State& state, const Valuation& valuation,
                        std::span<const Point> places) {
  valuation_ = &valuation;
  for (Armies armies : scenarios_) {
    for (const Point place : places) armies[seat_].push_back({0, place.x, place.y});
    for (Army& army : armies) {
      for (Unit& unit : army) {
        const Point place = within_board(place_of(unit), state.rules().size);
        unit = {unit.id, place.x, place.y};
      }
    }
    states_.emplace_back(state.rules(), state.day(), armies);
  }
}

double ReplySearch::gain(int unit, Cell cell) {
  // A loss also weakens the units beside it, which one day cannot show.
  constexpr double loss_factor = 1.5;
  double sum = 0;
  for (SearchState& state : states_) {
    const bool moves = state.armies()[seat_][unit].cell() != cell;
    if (moves) state.move(seat_, unit, cell);
    for (int seat = 0; seat < seats; ++seat) {
      for (const Unit& each : state.armies()[seat]) {
        if (state.is_supplied(seat, each.cell())) continue;
        sum += seat == seat_ ? -loss_factor * valuation_->unit
                             : valuation_->of_enemy(seat, each.cell());
      }
    }
    if (moves) state.undo();
  }
  // One more than their number, so that a few scenarios count for less.
  return sum / static_cast<double>(states_.size() + 1);
}

void ReplySearch::place(int unit, Cell cell) {
  for (SearchState& state : states_) {
    if (state.armies()[seat_][unit].cell() != cell) state.move(seat_, unit, cell);
  }
}

}  // namespace landgrab::voronoi
