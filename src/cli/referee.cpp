#include <fcntl.h>
#include <nlohmann/json.hpp>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "io/atomic_file.hpp"
#include "io/file_kind.hpp"
#include "io/temporary_folder.hpp"
#include "match/external/outside_bot.hpp"
#include "process/browser.hpp"
#include "process/descriptor.hpp"
#include "replay/replay_writer.hpp"
#include "show/page/page.hpp"
#include "show/text/runner_report.hpp"

namespace landgrab::cli {
namespace {

struct Referee {
  void declare(CLI::App& app) {
    game_flags.declare(app);
    launch_flags.declare(app);
    for (int seat = 0; seat < max_seats; ++seat) {
      add_text_flag(app, fmt::format("--p{}", seat + 1), bots[seat], "BOT",
                    fmt::format("player {0}; also -p{0}", seat + 1));
    }
    add_text_flag(app, "--seed", seed, "S", "also -seed (default: drawn, and printed)");
    app.add_option("-d", data, "the seed, or an option of the game")->type_name("NAME=VALUE");
    add_text_flag(app, "-l", log_path, "FILE", "writes the scores and standard errors as JSON");
    app.add_option("--format", format, "what to print (default: brutaltester)")
        ->type_name(formats.range());
    add_text_flag(app, "--replay", replay, "FILE", "records the game");
    app.add_flag("-s", shows_game, "also opens the game in a browser, as CodinGame's referees do");
  }

  void run() {
    const AnyGame& game = game_flags.game();
    const auto chosen_format = static_cast<RunnerReport::Format>(formats.parse(format));
    const Fixture fixture = make_fixture();
    game.check(fixture);
    if (log_path) {
      check_is_no_bot(*log_path, fixture);
      check_may_replace(*log_path, FileKind::text);
    }
    const Descriptor log(
        log_path ? open(log_path->c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666) : -1);
    if (log_path && !log.is_open()) {
      throw InputError("cannot write {}: {}", quote(*log_path), system_reason());
    }

    const std::filesystem::path folder = shows_game ? make_temporary_folder() : "";
    if (shows_game && !replay) replay = folder / "replay.jsonl.gz";
    RunnerReport report;
    std::vector<Spectator*> spectators{&report};
    std::optional<ReplayWriter> writer;
    if (replay) spectators.push_back(&writer.emplace(*replay, game.info().name, fixture));
    game.play(fixture, spectators);

    print(report.text(chosen_format));
    if (log_path && !log.write_all(to_line(report.log()) + '\n')) {
      throw std::system_error(errno, std::generic_category(), "cannot write " + quote(*log_path));
    }
    if (!shows_game) return;
    const std::string page = folder / "replay.html";
    ReplayReader reader(all_games(), replay.value());
    const AtomicFile file(page, *replay);
    file.write(replay_page(reader));
    file.publish();
    // The JSON formats allow nothing after their line, and runners take standard error for a fault.
    if (chosen_format == RunnerReport::Format::brutaltester) print(fmt::format("page={}\n", page));
    open_in_browser(page);
  }

  Fixture make_fixture() {
    Settings options = game_flags.options();
    for (std::string_view words : data) {
      for (std::string_view word; !(word = take_word(words)).empty();) {
        if (word.starts_with("seed=")) {
          seed = word.substr(word.find('=') + 1);
        } else {
          options.set_list(word);
        }
      }
    }
    // A runner fills the cores with games, so one game's seats take turns.
    Fixture fixture{options, seed_from(seed), {}, 1, launch_flags.launch()};
    for (int seat = 0; seat < max_seats; ++seat) {
      if (!bots[seat]) continue;
      if (std::ssize(fixture.bots) < seat) {
        throw InputError("-p{} is given, but -p{} is not", seat + 1, fixture.bots.size() + 1);
      }
      fixture.bots.push_back(*bots[seat]);
    }
    return fixture;
  }

  const Parameter formats =
      Parameter::choice("--format", {"brutaltester", "psyleague", "cgarena"}, "");
  GameFlags game_flags;
  LaunchFlags launch_flags;
  PerSeat<std::optional<std::string>> bots;
  std::optional<std::string> seed;
  std::vector<std::string> data;
  std::optional<std::string> log_path;
  std::string format = "brutaltester";
  std::optional<std::string> replay;
  bool shows_game = false;
};

void add_referee(CLI::App& program) {
  add_command<Referee>(program, "referee",
                       "Play one game for cg-brutaltester, psyleague or cgarena",
                       "  landgrab referee bttc -p1 nearest -p2 random -d seed=7\n"
                       "  landgrab referee bttc -p1 nearest -p2 random --format psyleague");
}

const Registration referee_registration(130, add_referee);

}  // namespace
}  // namespace landgrab::cli
