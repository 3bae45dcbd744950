#pragma once

#include "arena/experiment/comparison.hpp"
#include "arena/experiment/tunable_bot.hpp"

namespace landgrab {

/// Searches a bot's parameters by SPSA, then compares the result with the starting values.
struct Tuning {
  TunableBot bot;
  /// Empty means the bot at its starting values.
  std::vector<std::string> field;
  Measure measure = Measure::score;
  /// For the search, which plays as many whole steps as fit.
  std::int64_t games = 2000;
  /// The games of one step, which can all be played at once. A probe takes two.
  int batch = 16;
  /// The most games for the comparison.
  std::int64_t check_games = 1000;

  /// Throws InputError.
  RunSpec spec(int players) const;
  /// `runner` was made from `spec`.
  TuningReport run(GameRunner& runner) const;

 private:
  Comparison check() const { return {"", "", field, measure, std::nullopt, check_games}; }
  void play_step(GameRunner& runner, Spsa& search, std::int64_t step) const;
};

/// What a tuning's stored games come to, whether or not it has ended. Throws InputError.
TuningReport tuning_report(const ReportSource& source);

}  // namespace landgrab
