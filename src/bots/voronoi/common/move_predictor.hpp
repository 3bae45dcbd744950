#pragma once

#include <array>
#include <vector>

#include "bots/voronoi/point.hpp"
#include "voronoi/state.hpp"

namespace landgrab::voronoi {

/// Predicts each enemy unit's move, by the habit (a simple rule of movement) that has had the
/// least error on that unit's recent moves.
class MovePredictor {
 public:
  enum Habit { keeps_going, stands, paces, charges, habit_count };

  struct Track {
    int id = 0;
    Point place;
    /// Where each habit would take it today, and a moving average of each habit's error.
    std::array<Point, habit_count> guesses{};
    std::array<double, habit_count> errors{};
    Point tomorrow;
    Point last_step;
    /// Its mean step of the last few days.
    Point drift;
    /// The distance to our nearest unit.
    double range = 0;
    bool is_new = true;
  };

  /// Without `predicts`, every unit is expected to stand.
  explicit MovePredictor(bool predicts) : predicts_(predicts) {}

  /// Call at most once a day. After a skipped day, all tracks start afresh.
  void observe(const State& state, int own_seat);

  /// Empty for our own seat.
  const std::vector<Track>& tracks(int seat) const { return tracks_[seat]; }

  /// The recent share of wrong predictions for the seat's units that were close to ours.
  double surprise(int seat) const { return surprise_[seat]; }

 private:
  /// Returns the step before the last.
  Point learn(int seat, Track& track, Point place);

  bool predicts_;
  int day_ = 0;
  PerSeat<std::vector<Track>> tracks_;
  PerSeat<double> surprise_{0.3, 0.3, 0.3, 0.3};
  /// How the seat's last recruit left home.
  PerSeat<Point> first_step_{};
};

}  // namespace landgrab::voronoi
