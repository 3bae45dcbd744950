#include <nlohmann/json.hpp>

#include "arena/experiment/tuning.hpp"
#include "cli/arena_flags.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "results/report_json.hpp"
#include "show/text/verdict_text.hpp"

namespace landgrab::cli {
namespace {

struct Tune {
  void declare(CLI::App& app) {
    flags.declare(app);
    app.add_option("BOT", bot, "a built-in bot, or a command that holds {NAME}")
        ->type_name("")
        ->required();
    app.add_option("--param", ranges,
                   "for a command, 0..5 and 0..1:int are whole; 0..1 and 0.0..5.0 are real")
        ->type_name("NAME=LOW..HIGH[@START]");
    trial.declare(app, "BOT at its starting values");
    add_text_flag(app, "--games", games, "N", "for the search (default: 2000)");
    add_text_flag(app, "--batch", batch, "N", "games in a step, played at once (default: 16)");
    add_text_flag(app, "--check-games", check, "N", "the most for the check (default: 1000)");
  }

  void run() const {
    const RunOptions setup = flags.setup(trial.measure(flags.game()));
    // Each candidate is an entrant of its own, so it would get no name and no clock.
    if (!split_name(bot).label.empty()) throw InputError("the bot to tune cannot have a name");
    Tuning tuning{TunableBot(flags.game(), bot, ranges), trial.field(),
                  trial.measure(flags.game())};
    if (games) tuning.games = whole_number("--games", *games, 1, most_games);
    if (batch) tuning.batch = whole_number("--batch", *batch, 2, 100'000);
    if (check) tuning.check_games = whole_number("--check-games", *check, 1, most_games);
    if (setup.clocks.contains(tuning.bot.with(tuning.bot.start()))) {
      throw InputError("--clock is for the field: the bot to tune plays on the game's clock");
    }
    TuningReport report;
    run_games(setup, tuning.spec(setup.players),
              [&](GameRunner& runner) { report = tuning.run(runner); });
    if (flags.json()) {
      print_json(to_json(report));
    } else {
      print(tuning_text(report));
    }
  }

  ArenaFlags flags;
  TrialFlags trial;
  std::string bot;
  std::vector<std::string> ranges;
  std::optional<std::string> games;
  std::optional<std::string> batch;
  std::optional<std::string> check;
};

void add_tune(CLI::App& program) {
  add_command<Tune>(
      program, "tune", "Search for a bot's best parameters",
      "  landgrab tune voronoi fan --param reach=0.2..1 spread=30..90\n"
      "  landgrab tune bttc './bot --depth {depth}' --param depth=0..5 --out tune.db");
}

const Registration tune_registration(80, add_tune);

}  // namespace
}  // namespace landgrab::cli
