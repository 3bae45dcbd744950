#pragma once

#include <string_view>
#include <vector>

#include "voronoi/army.hpp"
#include "voronoi/rules.hpp"
#include "voronoi/territory.hpp"

namespace landgrab::voronoi {

/// Why a unit was lost. The first that applies is given.
enum class Cause { home_lost, disputed_cell, cut_off };

inline constexpr std::array<std::string_view, 3> cause_names{"home_lost", "disputed_cell",
                                                             "cut_off"};

/// Throws InputError.
Cause cause_named(std::string_view name);

struct Loss {
  int seat = 0;
  int id = 0;
  Cause cause = Cause::cut_off;

  friend bool operator==(const Loss&, const Loss&) = default;
};

/// What happened on one day.
struct Day {
  /// From 1; 0 before the game.
  int number = 0;
  /// Every unit after the move, the lost ones too.
  Armies moved;
  /// In order of seat, then id.
  std::vector<Loss> losses;
  /// The cells controlled before and after the losses.
  PerSeat<int> cells_moved{};
  PerSeat<int> cells_end{};

  /// Makes room for any day of a game, so that recording one never allocates.
  void reserve(const Rules& rules);
  /// The units that outlived the day.
  Armies survivors() const;

  friend bool operator==(const Day&, const Day&) = default;
};

/// Raises `rules.skipped_ids`, so that no unit spawned after `day` gets an id used in `armies`.
void skip_used_ids(Rules& rules, int day, const Armies& armies);

/// A position, and the forward model. A day is begin_day, then finish_day.
///
/// A new state has room for all the game's units, so its days allocate nothing. A search should
/// assign to a state that it keeps, which reuses that room.
class State {
 public:
  /// Before day 1: an empty board. Throws InputError if the rules are beyond the limits.
  explicit State(const Rules& rules);

  /// A position on `day`, after any spawn. Ids must rise within an army. Throws InputError if a
  /// unit is off the board.
  State(const Rules& rules, int day, const Armies& armies, const PerSeat<Score>& totals = {});

  /// Starts the next day, and spawns if it is due.
  void begin_day();

  /// Moves the units, computes control, removes the units without supply and adds the scores.
  /// `record` is overwritten with what happened.
  void finish_day(const PerSeat<Moves>& moves, Day& record);

  const Rules& rules() const { return rules_; }
  int day() const { return day_; }
  const Armies& armies() const { return armies_; }
  const Territory& territory() const { return territory_; }
  const PerSeat<Score>& totals() const { return totals_; }

 private:
  void remove_unsupplied(int seat, std::vector<Loss>& losses);

  Territory territory_;
  Rules rules_;
  int day_ = 0;
  Armies armies_;
  PerSeat<Score> totals_{};
};

}  // namespace landgrab::voronoi
