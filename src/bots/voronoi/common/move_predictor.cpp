#include "bots/voronoi/common/move_predictor.hpp"

#include <utility>

#include "bots/voronoi/unit_index.hpp"

namespace landgrab::voronoi {

Point MovePredictor::learn(int seat, Track& track, Point place) {
  constexpr double close = 4;
  const Point step = place - track.place;
  for (int habit = 0; habit < habit_count; ++habit) {
    track.errors[habit] += 0.4 * (distance(track.guesses[habit], place) - track.errors[habit]);
  }
  if (track.range < close) {
    const bool missed = track.tomorrow.cell() != place.cell();
    surprise_[seat] += 0.01 * ((missed ? 1 : 0) - surprise_[seat]);
  }
  if (track.is_new) first_step_[seat] = step;
  track.drift = track.is_new ? step : track.drift + (step - track.drift) * 0.4;
  track.is_new = false;
  return std::exchange(track.last_step, step);
}

void MovePredictor::observe(const State& state, int own_seat) {
  const int size = state.rules().size;
  const bool follows_on = std::exchange(day_, state.day()) + 1 == state.day();
  const UnitIndex ours(state.armies()[own_seat]);
  for (int seat = 0; seat < seats; ++seat) {
    if (seat == own_seat) continue;
    const std::vector<Track> known = std::exchange(tracks_[seat], {});
    auto next = follows_on ? known.begin() : known.end();
    for (const Unit& unit : state.armies()[seat]) {
      while (next != known.end() && next->id < unit.id) ++next;
      const Point place = place_of(unit);
      Track track{unit.id};
      Point step_before;
      if (next != known.end() && next->id == unit.id) {
        track = *next;
        step_before = learn(seat, track, place);
      } else if (unit.cell() == state.rules().home(seat)) {
        step_before = track.drift = track.last_step = first_step_[seat];
      }
      track.place = place;
      // Finding our nearest unit is slow with large armies, and a long range need not be exact.
      Point prey = place;
      if (track.range > 12 && (unit.id + day_) % 4 != 0) {
        prey = place + track.last_step;
      } else if (const Unit* nearest = ours.nearest(place)) {
        prey = place_of(*nearest);
        track.range = distance(place, prey);
      }
      track.guesses = {place + track.last_step, place, place + step_before, advanced(place, prey)};
      const auto best = std::ranges::min_element(track.errors) - track.errors.begin();
      track.tomorrow = within_board(predicts_ ? track.guesses[best] : place, size);
      if (!predicts_) track.drift = {};
      tracks_[seat].push_back(track);
    }
  }
}

}  // namespace landgrab::voronoi
