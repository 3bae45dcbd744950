#pragma once

#include <array>
#include <optional>
#include <vector>

#include "bots/voronoi/review/recorded_routes.hpp"
#include "core/bot.hpp"
#include "voronoi/game.hpp"

namespace landgrab::voronoi {

/// Standing still, and a full step in each of eight directions.
const std::array<Move, 9>& basic_moves();

/// The indices of at most `count` units, the nearest to `place` first.
std::vector<std::size_t> nearest_units(const Army& army, Point place, std::size_t count);

/// Plays a recorded game on from a day on which the seat under review moved otherwise. Every unit
/// then follows the route that it really took, a little to one side and sometimes a day late. On
/// later days, a unit of the seat's that would be lost dodges if any move saves it. A loss
/// therefore counts against the last day on which it could be avoided.
///
/// The record stands in for the players because it is the best model of them that there is, and
/// because two such rollouts differ only by what the changed moves caused. Two games between
/// searching bots part ways within days, and the noise hides all but the loss of a whole army.
class RouteRollout {
 public:
  struct DatedLoss {
    int day = 0;
    Loss loss;
  };

  /// Plays `day` with the seat's units at the places in `moved`. Without a seed, units keep exactly
  /// to their routes.
  RouteRollout(const RecordedRoutes& record, int day, const Army& moved, std::optional<Seed> seed);

  /// Plays more days, up to the game's last. A `stand_in` moves the seat's units.
  void play(int days, Bot<Voronoi>* stand_in = nullptr);

  /// The seat's points since the changed day, and an estimate of those still to come.
  double points() const;
  int cells() const { return state_.territory().cells[record_.seat()]; }
  /// The seat's, in order of day.
  const std::vector<DatedLoss>& losses() const { return losses_; }

 private:
  void finish_day();
  void note_losses();
  std::ptrdiff_t own_losses() const;
  /// Replays the day with another move for the unit at `index`, if one lowers the seat's losses.
  bool dodge(std::size_t index);
  /// Null for a unit that stays where it is.
  const RecordedRoutes::Route* route_to_follow(int seat, int id) const;
  Move next_move(int seat, const Unit& unit) const;

  const RecordedRoutes& record_;
  int first_day_;
  std::optional<Seed> seed_;
  State state_;
  /// Today before the move.
  State morning_;
  Day day_;
  PerSeat<Moves> moves_;
  /// By id, for the seat's units: the days by which the changed move put each ahead on its route.
  std::vector<int> days_ahead_;
  std::vector<DatedLoss> losses_;
  bool has_stand_in_ = false;
};

}  // namespace landgrab::voronoi
