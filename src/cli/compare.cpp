#include <nlohmann/json.hpp>

#include "arena/experiment/comparison.hpp"
#include "cli/arena_flags.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "results/report_json.hpp"
#include "show/text/verdict_text.hpp"

namespace landgrab::cli {
namespace {

struct Compare {
  void declare(CLI::App& app) {
    flags.declare(app);
    app.get_option("--players")
        ->description("players in a game, or a list such as 2,3,4 (default: the fewest)");
    app.add_option("NEW", new_bot, "the bot with the change")->type_name("")->required();
    app.add_option("OLD", old_bot, "the bot without it")->type_name("")->required();
    trial.declare(app, "OLD");
    add_text_flag(app, "--max-games", most, "N", "gives up undecided (default: 10000)");
    add_text_flag(app, "--margin", margin, "X",
                  "points or places that count as equal (default: 1% of OLD's score; 0.02)");
  }

  void run() const {
    Comparison comparison{new_bot, old_bot, trial.field(), trial.measure(flags.game())};
    const RunOptions setup = flags.setup(comparison.measure, &comparison.player_counts);
    if (most) comparison.max_games = whole_number("--max-games", *most, 1, most_games);
    if (margin) comparison.margin = Parameter::real("--margin", 0, 0, 1e12, "").parse(*margin);
    ComparisonReport report;
    run_games(setup, comparison.spec(setup.players),
              [&](GameRunner& runner) { report = comparison.run(runner); });
    if (flags.json()) {
      print_json(to_json(report));
    } else {
      print(verdict_text(report));
    }
  }

  ArenaFlags flags;
  TrialFlags trial;
  std::string new_bot;
  std::string old_bot;
  std::optional<std::string> most;
  std::optional<std::string> margin;
};

void add_compare(CLI::App& program) {
  add_command<Compare>(program, "compare", "Tell whether a change made a bot better",
                       "  landgrab compare bttc ./new ./old --field nearest random\n"
                       "  landgrab compare voronoi fan:reach=0.6 fan");
}

const Registration compare_registration(70, add_compare);

}  // namespace
}  // namespace landgrab::cli
