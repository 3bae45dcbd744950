#include <climits>

#include "catalog/catalog.hpp"
#include "cli/arena_flags.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "process/command.hpp"
#include "replay/debug/debug_session.hpp"

namespace landgrab::cli {
namespace {

struct Debug {
  void declare(CLI::App& app) {
    app.add_option("FILE", session.replay_path, "a replay")->type_name("")->required();
    add_text_flag(app, "--seat", seat, "S", "the seat whose bot is run again")->required();
    add_text_flag(app, "--turn", turn, "N", "stops the bot in pdb or gdb in that turn");
    add_text_flag(app, "--bot", bot, "BOT", "runs this in place of the recorded bot");
    add_text_flag(app, "--under", under, "COMMAND",
                  "runs the bot under a tool, such as 'gdb --args'");
    app.add_option("--python", session.launch.python, "the interpreter for Python bots")
        ->type_name("PROGRAM");
    app.add_flag("--sandbox", session.launch.sandbox, "confines the bot");
    app.add_option("--precomp", precomp, "a class player's precomp_dir")->type_name("FOLDER");
  }

  void run() {
    session.seat = whole_number("--seat", seat.value(), 0, max_seats - 1);
    if (turn) session.turn = whole_number("--turn", *turn, 1, INT_MAX);
    if (under) session.under = split_command(*under);
    session.launch.class_files[session.seat].precomp_folder = precomp;
    if (session.replay_path == "-") throw InputError("debug needs the replay as a file");
    if (bot) session.bot = league_bot(*bot);
    session.run(all_games(), print);
  }

  DebugSession session;
  std::optional<std::string> seat;
  std::optional<std::string> turn;
  std::optional<std::string> bot;
  std::optional<std::string> under;
  std::string precomp;
};

void add_debug(CLI::App& program) {
  add_command<Debug>(program, "debug", "Run a bot again on a recorded game, in a debugger",
                     "  landgrab debug game.jsonl.gz --seat 0 --turn 12\n"
                     "  landgrab debug game.jsonl.gz --seat 0 --bot mended.py\n"
                     "  landgrab debug game.jsonl.gz --seat 0 --turn 12 --under 'gdb --args'");
}

const Registration debug_registration(25, add_debug);

}  // namespace
}  // namespace landgrab::cli
