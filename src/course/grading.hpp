// Marks come from a tournament of their own, because a league's games are unevenly paired, and its
// figures depend on a model. A grading is frozen when it begins: its versions, variants and seed.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "league/league_run.hpp"
#include "stats/means.hpp"

namespace landgrab {

/// What staff ask for. Whatever they leave out has its default, or the value that a named grading
/// began with.
struct GradingRequest {
  std::optional<std::string> name;
  std::optional<std::string> deadline;
  /// Versions that came at most this long after their deadline count too.
  std::optional<double> late_hours;
  /// Lists of the game's options that replace the league's.
  std::map<std::string, std::string> lists;
  /// For each player count. Without it, games are played until the marks are within the bound.
  std::optional<std::int64_t> games;
  /// The bound on each 95% interval, in percent of the best team's result.
  std::optional<double> within;
  std::optional<std::string> formula;
};

/// One row of the marks: a version, or a team that has none to be marked on.
struct TeamMark {
  std::string team;
  std::optional<BotVersion> version;
  /// "ok", or in a few words what staff should know.
  std::string status;
  /// How long after its deadline the version came, or the team's first if that is too late to
  /// count.
  std::int64_t seconds_late = 0;

  /// From 1. Equal results share the better rank.
  int rank = 0;
  std::int64_t games = 0;
  std::int64_t wins = 0;
  /// Seats in which it failed, or reported an exception.
  std::int64_t failures = 0;
  Estimate share{0, 0, 0};
  Estimate score{0, 0, 0};
  Estimate place{0, 0, 0};
  /// From 0 to 1: its share, or in a game that is won by place, the part of its rivals that it
  /// beat.
  Estimate result{0, 0, 0};
  /// Half the width of the interval of result / best, in percent.
  double margin = 0;
  /// A void team has none.
  std::optional<Estimate> mark;
};

struct Marks {
  std::string grading;
  std::string formula;
  std::int64_t games = 0;
  /// Best first.
  std::vector<TeamMark> rows;
  std::vector<std::string> warnings;
  /// One for each player count.
  std::vector<std::string> databases;
};

/// How many blocks a tournament for marks is a multiple of. In a block every bot takes every seat.
struct GradingDesign {
  GradingDesign(int bots, int players, int variants);

  /// In these, every bot also has every variant.
  std::int64_t even_blocks;
  /// These also hold every ordered line-up in every variant.
  std::int64_t complete_blocks;
  /// The latter, unless those are too many.
  std::int64_t step_blocks;
};

/// Plays the grading, or what is left of it, and returns its marks. Asked for again, it plays
/// nothing and returns the same. `tell` gets the plan first, and then the progress. Throws
/// InputError.
Marks grade(const League& league, const GradingRequest& request, const WithRunner& with_runner,
            int games_at_once, const Notify& tell);

/// Where a finished grading's games are.
struct GradingGames {
  std::string name;
  std::vector<std::string> databases;
  /// The league's entrant for each entrant of those databases.
  std::vector<int> entrants;
};

/// The oldest first.
std::vector<GradingGames> finished_gradings(const League& league);

}  // namespace landgrab
