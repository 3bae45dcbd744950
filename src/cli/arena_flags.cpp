#include "cli/arena_flags.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "process/interrupt_watch.hpp"
#include "show/text/progress_bar.hpp"

namespace landgrab::cli {
namespace {

/// `names` are in the order of the enum's values.
template <class Enum>
Enum chosen_by(const std::string& flag, std::vector<std::string> names, const std::string& text) {
  return static_cast<Enum>(
      static_cast<int>(Parameter::choice(flag, std::move(names), "").parse(text)));
}

std::string not_empty(std::string_view flag, const std::optional<std::string>& text) {
  if (text && text->empty()) throw InputError("{} must not be empty", flag);
  return text.value_or("");
}

void tell(const std::string& line) {
  std::fputs(fmt::format("landgrab: {}\n", printable(line)).c_str(), stderr);
}

}  // namespace

void ArenaFlags::declare(CLI::App& app) {
  game_flags_.declare(app);
  launch_flags_.declare(app);
  add_text_flag(app, "--out", out_, "FILE", "keeps the games in SQLite; the same command resumes");
  add_text_flag(app, "--players", players_, "K", "players in a game (default: the fewest allowed)");
  add_text_flag(app, "--seed", seed_, "S", "repeats a run (default: FILE's, or drawn and printed)");
  add_text_flag(app, "--replays", replays_, "none|failures|all",
                "which to keep in FILE.replays (default: failures)");
  add_text_flag(app, "--jobs", jobs_, "J",
                "games at once (default, and the most with outside bots: the cores)");
  add_text_flag(app, "--dask", dask_, "ADDRESS", "plays on this Dask scheduler's workers instead");
  app.add_flag("--json", json_, "prints the result as one JSON value");
}

RunOptions ArenaFlags::setup() const {
  RunOptions setup(game());
  setup.variants = Variants(game(), game_flags_.given());
  const GameInfo& info = game().info();
  if (players_) {
    setup.players = whole_number("--players", *players_, info.min_players, info.max_players);
  }
  setup.seed = seed_from(seed_);
  setup.any_seed = !seed_;
  setup.launch = launch_flags_.launch();
  setup.path = not_empty("--out", out_);
  if (replays_) {
    setup.replays = chosen_by<Replays>("--replays", {"none", "failures", "all"}, *replays_);
    if (!out_ && setup.replays != Replays::none) throw InputError("--replays needs --out");
  }
  if (jobs_) setup.jobs = whole_number("--jobs", *jobs_, 1, 1024);
  setup.dask = not_empty("--dask", dask_);
  setup.on_no_workers = [] {
    if (Terminal::of(stderr).interactive) tell("waiting for a Dask worker");
  };
  return setup;
}

void TrialFlags::declare(CLI::App& app, const std::string& usual_field) {
  app.add_option("--field", field, "fill the other seats (default: " + usual_field + ")")
      ->type_name("BOT");
  add_text_flag(app, "--measure", measure_name, "score|rank",
                "what counts (default: what the game is won on)");
}

Measure TrialFlags::measure(const AnyGame& game) const {
  if (!measure_name) return game.info().measure;
  return chosen_by<Measure>("--measure", {"score", "rank"}, *measure_name);
}

void run_games(const RunOptions& setup, const RunSpec& spec,
               const std::function<void(GameRunner&)>& play) {
  const std::string resume = "finished games are kept, and the same command resumes";
  GameRunner runner(setup, spec);
  ProgressBar bar;
  runner.watch([&](const Progress& now) {
    bar.show({now.done, now.played_now, now.total, now.at_most, now.note});
  });
  const InterruptWatch watch([&] {
    const Progress now = runner.interrupt();
    bar.clear();
    tell(fmt::format("stopped at {} of {} games{}{}; {}", now.done, now.total,
                     now.note.empty() ? "" : ", with ", now.note,
                     setup.path.empty() ? "with --out, a run can be resumed" : resume));
  });
  try {
    play(runner);
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error& error) {
    if (setup.path.empty()) throw;
    throw std::runtime_error(fmt::format("{}; {}", error.what(), resume));
  }
}

}  // namespace landgrab::cli
