#include <nlohmann/json.hpp>

#include <climits>
#include <filesystem>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "io/atomic_file.hpp"
#include "replay/position.hpp"
#include "replay/seat_input.hpp"
#include "show/text/board_text.hpp"
#include "show/text/result_text.hpp"

namespace landgrab::cli {
namespace {

struct Replay {
  void declare(CLI::App& app) {
    app.add_option("REPLAY", path, "a file from `play --replay`")->type_name("")->required();
    CLI::Option* at_turn = add_text_flag(app, "--turn", turn, "N",
                                         "stops after this turn, and tells what happened in it");
    CLI::Option* saving = add_text_flag(app, "--position", position, "FILE",
                                        "saves the board after that turn, for --from")
                              ->needs(at_turn);
    CLI::Option* drawing =
        app.add_flag("--board", board, "shows the board, even if not on a terminal");
    CLI::Option* as_json = app.add_flag("--json", json, "prints the standing as one JSON value");
    add_text_flag(app, "--input", input, "SEAT", "prints the bytes that the seat was sent")
        ->excludes(saving, drawing, as_json);
  }

  void run() const {
    const int last = turn ? whole_number("--turn", *turn, 0, INT_MAX) : 0;
    ReplayReader replay(all_games(), path);
    if (input) {
      // A turn past the end is refused before anything is printed. A pipe cannot be read twice.
      if (turn && std::filesystem::is_regular_file(path))
        ReplayReader(all_games(), path).go_to(last);
      const auto warn = [](std::string_view line) { fmt::print(stderr, "landgrab: {}\n", line); };
      return write_seat_input(replay, whole_number("--input", *input, 0, max_seats - 1),
                              turn ? std::optional(last) : std::nullopt, print, warn);
    }
    const Result& result = replay.result();
    if (turn) replay.go_to(last);
    if (position) return save_position(replay);
    while (!turn && replay.next_turn()) continue;
    const bool cut_short = !turn && replay.cut_short();

    if (json) {
      Json object = result.to_json();
      object["options"] = replay.options().to_json();
      object[turn ? "turn" : "cut_short"] = turn ? replay.line() : Json(cut_short);
      print_json(object);
      return;
    }
    const Terminal terminal = Terminal::of(stdout);
    if (board || (terminal.interactive && replay.game().info().has_board)) {
      print(board_text(replay.playback().frame(), terminal) + '\n');
    }
    print(result_text(replay.game().info(), result, terminal));
    if (const std::string text = turn_text(replay); turn && !text.empty()) print('\n' + text);
    if (cut_short) {
      print(
          fmt::format("\nThe replay is cut short: turn {} is its last whole one.\n", result.turns));
    }
  }

  void save_position(const ReplayReader& replay) const {
    const Position saved = Position::of(all_games(), replay);
    const AtomicFile file(*position, path, FileKind::position);
    file.write(saved.text());
    file.publish();
    if (json) return print_json(*saved.board);
    if (board) print(board_text(replay.playback().frame(), Terminal::of(stdout)) + '\n');
    print(fmt::format("Wrote {}\n", printable(*position)));
  }

  std::string path;
  std::optional<std::string> turn;
  std::optional<std::string> position;
  std::optional<std::string> input;
  bool board = false;
  bool json = false;
};

void add_replay(CLI::App& program) {
  add_command<Replay>(program, "replay", "Show a recorded game's result, or one of its turns",
                      "  landgrab replay game.jsonl.gz\n"
                      "  landgrab replay game.jsonl.gz --turn 40\n"
                      "  landgrab replay game.jsonl.gz --turn 40 --position turn40.json");
}

const Registration replay_registration(20, add_replay);

}  // namespace
}  // namespace landgrab::cli
