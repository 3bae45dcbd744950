// A tournament's results, as arena/report fills them and show/ prints them. docs/tournaments.md
// describes each table.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/game.hpp"
#include "core/setbacks.hpp"
#include "results/failures.hpp"
#include "stats/means.hpp"

namespace landgrab {

/// A bot's means over some of the seats that it filled.
struct Performance {
  std::int64_t seats = 0;
  Estimate score;
  /// Of all the points of a game, from 0 to 1.
  Estimate share;
  Estimate place;
};

struct StandingsRow {
  std::string bot;
  std::int64_t games = 0;
  Performance performance;
  /// First places alone, and shared first places.
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  Estimate rating;
  std::int64_t failures = 0;
};

struct HeadToHeadRow {
  std::string bot;
  std::string against;
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  /// In points.
  Estimate lead;
};

/// The value of a game's option. The first alternative is for an option that is not set.
using OptionValue = std::variant<std::monostate, std::int64_t, double, std::string>;

struct OptionRow {
  std::string bot;
  /// "from" stands for the starting position.
  std::string option;
  OptionValue value;
  Performance performance;
};

struct SeatRow {
  std::string bot;
  int seat = 0;
  Performance performance;
};

/// An outside bot's processor time in a turn, and its time spent waiting for a core.
struct ProcessTimes {
  double cpu_mean_ms = 0;
  double cpu_max_ms = 0;
  double wait_mean_ms = 0;
  double wait_max_ms = 0;
};

/// Think times, and the number of seats that ended in each kind of failure.
struct ConductRow {
  std::string bot;
  std::int64_t timeout = 0;
  std::int64_t crashed = 0;
  std::int64_t invalid = 0;
  std::int64_t with_errors = 0;
  double think_mean_ms = 0;
  double think_max_ms = 0;
  std::optional<ProcessTimes> process;
};

struct SetbackRow {
  std::string bot;
  SetbackRules::Cause cause;
  /// Those in which setbacks were recorded.
  std::int64_t seats = 0;
  /// The mean for one seat, in each phase.
  std::array<double, phase_names.size()> means{};

  double total() const { return means[0] + means[1] + means[2]; }
};

/// Each bot's performance at each pair of values of two options.
struct HeatMap {
  struct Entry {
    std::string bot;
    OptionValue row;
    OptionValue column;
    Performance performance;
  };

  std::string rows;
  std::string columns;
  /// The other options that have a list of values. Each entry covers all of those values.
  std::vector<std::string> pooled;
  std::vector<Entry> entries;
};

struct StoredGame {
  GameReference reference;
  Result result;
  Settings options;
  /// Reasons why its command may not repeat it.
  std::vector<std::string> warnings;
};

struct WorstLoss {
  StoredGame game;
  int seat = 0;
  /// How far the seat was behind the winner, as a share of the game's points.
  double deficit = 0;
};

/// The tables that `report` prints and `tournament` does not.
struct ReportDetails {
  std::vector<HeadToHeadRow> head_to_head;
  std::vector<OptionRow> by_option;
  std::vector<SeatRow> by_seat;
  std::vector<ConductRow> conduct;
  std::vector<SetbackRow> setbacks;
};

/// What only a page shows.
struct ReportCharts {
  /// Empty unless two options have lists of values.
  std::optional<HeatMap> heat_map;
  std::vector<WorstLoss> worst_losses;
};

struct TournamentReport {
  const GameInfo* game = nullptr;
  Seed seed = 0;
  std::int64_t games = 0;
  /// The last `--games`, if the database has recorded it.
  std::optional<std::int64_t> planned;
  /// Whether line-ups met again under other seeds, and always with the same scores.
  bool seed_is_idle = false;
  bool seats_are_even = true;
  /// Best first.
  std::vector<StandingsRow> standings;
  Failures failures;
  /// Reasons to doubt the figures, in plain sentences.
  std::vector<std::string> warnings;
  std::optional<ReportDetails> details;
  std::optional<ReportCharts> charts;
};

/// A sentence on how to get different games from bots that ignore the seed.
std::string variety_sentence(const GameInfo& game);

}  // namespace landgrab
