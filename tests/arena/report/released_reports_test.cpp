// The released JSON functions, against the typed results that replaced them.

#include <nlohmann/json.hpp>

#include "arena/experiment/tournament.hpp"
#include "arena/experiment/tuning.hpp"
#include "arena/report/report.hpp"
#include "catalog/catalog.hpp"
#include "compat/standings.hpp"
#include "show/text/report_text.hpp"
#include "show/text/verdict_text.hpp"
#include "support/checks.hpp"

namespace landgrab {
namespace {

RunOptions short_voronoi_games() {
  RunOptions options(game_named("voronoi"));
  options.variants = Variants(*options.game, {{"days", "4,6"}, {"size", "40"}});
  options.jobs = 1;
  return options;
}

TEST(ReleasedReports, GiveATournamentsTextAndSums) {
  const Tournament tournament{{"idle", "fan", "random"}, false, 12};
  GameRunner runner(short_voronoi_games(), tournament.spec());
  tournament.play(runner);
  const RunReader& reader = runner.reader();
  const TournamentReport report = full_report(reader);
  EXPECT_EQ(report_text(reader.game().info(), report_json(reader), Terminal()),
            report_text(report, Terminal()));
  const Standing best = Standings(reader).table.front();
  EXPECT_EQ(reader.entrants()[best.entrant].label, report.standings[0].bot);
  EXPECT_DOUBLE_EQ(estimate_mean(best.form.scores).high,
                   report.standings[0].performance.score.high);
}

TEST(ReleasedReports, GiveATuningsText) {
  const RunOptions options = short_voronoi_games();
  const Tuning tuning{{*options.game, "fan", {"reach=0..1"}}, {"random"}, Measure::score, 4, 4, 16};
  GameRunner runner(options, tuning.spec(options.players));
  EXPECT_EQ(tuning_text(options.game->info(), tuning.play(runner)),
            tuning_text(tuning.run(runner)));
}

}  // namespace
}  // namespace landgrab
