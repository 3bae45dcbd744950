#include "arena/experiment/tournament.hpp"

#include <nlohmann/json.hpp>

#include "arena/report/report.hpp"
#include "catalog/catalog.hpp"
#include "cli/arena_flags.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "results/report_json.hpp"
#include "show/text/report_text.hpp"

namespace landgrab::cli {
namespace {

struct PlayTournament {
  void declare(CLI::App& app) {
    flags.declare(app);
    app.get_option("--out")->required();
    app.add_option("BOT", bots, "2 to 100, each as BOT or NAME=BOT; one may be listed twice")
        ->type_name("");
    app.add_option("--games", games, "the total; a larger one extends FILE")
        ->type_name("N")
        ->required();
    app.add_flag("--gauntlet", gauntlet, "the first bot plays in every game");
    add_text_flag(app, "--leaders", leaders, "K",
                  "a gauntlet in which each of the first K bots plays the same games");
  }

  void run() const {
    const RunOptions setup = flags.setup();
    Tournament tournament{bots, gauntlet || leaders, whole_number("--games", games, 1, most_games)};
    if (leaders) tournament.leaders = whole_number("--leaders", *leaders, 1, max_entrants);
    run_games(setup, tournament.spec(), [&](GameRunner& runner) { tournament.play(runner); });
    const RunReader reader(all_games(), setup.path);
    const TournamentReport summary = summary_report(reader);
    if (flags.json()) {
      print_json(to_json(summary));
    } else {
      print(report_text(summary, Terminal::of(stdout)));
    }
  }

  ArenaFlags flags;
  std::vector<std::string> bots;
  std::string games;
  std::optional<std::string> leaders;
  bool gauntlet = false;
};

void add_tournament(CLI::App& program) {
  add_command<PlayTournament>(
      program, "tournament", "Play many games, keep them, and show the standings",
      "  landgrab tournament bttc nearest random idle --games 600 --out bttc.db\n"
      "  landgrab tournament voronoi fan fan:reach=0.6 random idle --games 400 --out grid.db \\\n"
      "      --days 50,100,500,1000,2000 --spawn 1,2,5,10,20");
}

const Registration tournament_registration(50, add_tournament);

}  // namespace
}  // namespace landgrab::cli
