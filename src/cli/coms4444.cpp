#include <filesystem>

#include "catalog/class_game.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "process/browser.hpp"

namespace landgrab::cli {
namespace {

struct Coms4444 {
  void declare(CLI::App& app) {
    add_text_flag(app, "--spawn", spawn, "N", "days between new units (default: 5)");
    add_text_flag(app, "--last", last, "N", "the length of the game (default: 100)");
    add_text_flag(app, "--seed,-s", seed, "S", "0 draws one (default: 2)");
    for (int seat = 0; seat < max_seats; ++seat) {
      app.add_option(fmt::format("--player{0},--p{0}", seat + 1), game.players[seat],
                     fmt::format("a group's number, d (the default) or a BOT; also -p{}", seat + 1))
          ->type_name("PLAYER");
    }
    app.add_flag("--no_gui,--ng", no_gui,
                 "also -ng; without it, a page opens and timeouts are off");
    app.add_flag("--no_browser,--nb", no_browser, "also -nb; writes the page without opening it");
    app.add_option("--log_path", game.log_path, "a folder; a file with --disable_logging")
        ->type_name("PATH");
    app.add_flag("--disable_logging", disable_logging, "writes the results alone");
    app.add_flag("--disable_timeout", disable_timeout, "lets players think without limit");
    launch_flags.declare(app);

    constexpr const char* no_server = "the game is shown as a file, which needs no server";
    refuse(app, "--port", no_server);
    refuse(app, "--address,-a", no_server);
    refuse(app, "--dump_state", "use the replay instead, which is written to log/replay.jsonl.gz");
  }

  static void refuse(CLI::App& app, const std::string& names, const std::string& advice) {
    const auto complain = [=](const std::vector<std::string>& /*values*/) -> bool {
      throw InputError("{} is not supported: {}", names.substr(0, names.find(',')), advice);
    };
    app.add_option(names, CLI::callback_t(complain))->expected(0, 1)->group("");
  }

  void run() {
    if (spawn) game.spawn = whole_number("--spawn", *spawn, 1, ClassGame::max_days);
    if (last) game.last = whole_number("--last", *last, 1, ClassGame::max_days);
    if (seed) game.seed = seed_from(seed);
    if (game.seed == 0) {
      game.seed = seed_from(std::nullopt);
      print(fmt::format("Seed - {}\n", game.seed));
    }
    game.logging = !disable_logging;
    game.timeouts = no_gui && !disable_timeout;
    game.launch = launch_flags.launch();
    game.wants_page = !no_gui;
    const std::string page = game.play(print, warn);
    if (no_gui) return;
    const bool opened = !no_browser && open_in_browser(std::filesystem::absolute(page));
    print(fmt::format("\n{} {}\n", opened ? "Opened" : "To see the game, open", printable(page)));
  }

  static void warn(std::string_view text) { fmt::print(stderr, "{}", text); }

  ClassGame game;
  LaunchFlags launch_flags;
  std::optional<std::string> spawn;
  std::optional<std::string> last;
  std::optional<std::string> seed;
  bool no_gui = false;
  bool no_browser = false;
  bool disable_logging = false;
  bool disable_timeout = false;
};

void add_coms4444(CLI::App& program) {
  add_command<Coms4444>(
      program, "coms4444", "Play Voronoi with the 2022 class simulator's flags",
      "  landgrab coms4444 --no_gui --last 50 --spawn 20 -p1 1 -p2 3 -p3 7 -p4 d");
}

const Registration coms4444_registration(140, add_coms4444);

}  // namespace
}  // namespace landgrab::cli
