#include <nlohmann/json.hpp>

#include "catalog/contest_import.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "show/text/result_text.hpp"

namespace landgrab::cli {
namespace {

struct Import {
  void declare(CLI::App& app) {
    app.add_option("LOG", log,
                   "the text of CodinGame's console, or its replay JSON; - is standard input")
        ->type_name("")
        ->required();
    app.add_option("-o,--out", out, "the replay to write")->type_name("REPLAY")->required();
    app.add_flag("--json", json, "prints the result as one JSON value");
  }

  void run() const {
    const ImportedGame imported = import_contest_game(log, out);
    const bool cut_short = imported.result.ending.empty();
    if (json) {
      Json object = imported.result.to_json();
      object["options"] = imported.options.to_json();
      object["cut_short"] = cut_short;
      object["start_is_a_guess"] = imported.starts_are_a_guess;
      return print_json(object);
    }
    print(result_text(imported.game->info(), imported.result, Terminal::of(stdout)) + '\n');
    for (const auto& [name, value] : imported.options.changes()) {
      print(fmt::format(
          "Start: --{} {}{}\n", name, value,
          imported.starts_are_a_guess ? " (a guess: other cells fit the log too)" : ""));
    }
    print(fmt::format("Wrote {}. Every score in its {} agrees with the rules.\n", printable(out),
                      counted(imported.result.turns, "turn")));
    if (cut_short) print("The log stops before the game does, so the replay is cut short.\n");
  }

  std::string log;
  std::string out;
  bool json = false;
};

void add_import(CLI::App& program) {
  add_command<Import>(program, "import", "Turn a game from CodinGame into a replay",
                      "  landgrab import console.txt -o game.jsonl.gz\n"
                      "  xclip -o -selection clipboard | landgrab import - -o game.jsonl.gz");
}

const Registration import_registration(26, add_import);

}  // namespace
}  // namespace landgrab::cli
