#include <nlohmann/json.hpp>

#include <filesystem>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "core/worker_pool.hpp"
#include "league/league.hpp"
#include "match/bot_string.hpp"
#include "match/referee/game_log.hpp"
#include "replay/position.hpp"
#include "replay/replay_writer.hpp"
#include "show/text/animation.hpp"
#include "show/text/board_text.hpp"
#include "show/text/result_text.hpp"

namespace landgrab::cli {
namespace {

struct FinalBoard final : Spectator {
  void finished(const PublicState& state, const Result& /*result*/) override {
    board = state.board();
  }

  Frame board;
};

/// Replaces each DIR/NAME@VERSION by that version's bot, shown under the version's name.
void use_league_versions(Fixture& fixture) {
  for (std::size_t seat = 0; seat < std::min(fixture.bots.size(), fixture.seats.size()); ++seat) {
    const auto version = find_league_bot(all_games(), fixture.bots[seat]);
    if (!version) continue;
    fixture.bots[seat] = version->bot;
    if (fixture.seats[seat].name.empty()) fixture.seats[seat].name = version->label;
  }
}

struct Play {
  void declare(CLI::App& app) {
    game_flags.declare(app);
    app.add_option("BOT", bots,
                   "for each seat: a built-in bot, a .py or .cpp file, a folder, an archive, or a "
                   "command; sparring bots fill empty seats")
        ->type_name("");
    launch_flags.declare(app);
    seat_flags.declare(app);
    add_text_flag(app, "--seed", seed, "S", "repeats a game (default: drawn, and printed)");
    add_text_flag(app, "--replay", replay, "FILE", "records the game");
    app.add_flag("--board", board, "shows the final board, even if not on a terminal");
    add_text_flag(app, "--from", from, "PATH",
                  "starts from a position with its options, or from each in a folder");
    CLI::Option* watching = app.add_flag("--watch", watch, "animates the game on the terminal");
    add_text_flag(app, "--fps", fps, "N", "turns a second (default: 20)")->needs(watching);
    app.add_flag("--json", json, "prints the result as one JSON value")->excludes(watching);
  }

  void run() const {
    const AnyGame& game = game_flags.game();
    Fixture fixture{game_flags.options(), seed_from(seed), bots, available_cores(),
                    launch_flags.launch()};
    // A position brings its own number of players.
    while (!from && !bots.empty() && std::ssize(fixture.bots) < game.info().min_players) {
      const auto sparring = sparring_bot(game.bots(), static_cast<int>(fixture.bots.size()));
      if (!sparring) break;
      fixture.bots.push_back(*sparring);
    }
    seat_flags.apply(fixture);
    use_league_versions(fixture);
    if (from && std::filesystem::is_directory(*from)) {
      play_each_position(game, fixture);
      return;
    }
    if (from) start_from_position(game, fixture);
    if (const Json result = play(game, fixture); json) print_json(result);
  }

  void play_each_position(const AnyGame& game, Fixture& fixture) const {
    if (replay) throw InputError("--replay records one game, so --from must name one position");
    const std::vector<Position> positions =
        Position::read_all(all_games(), *from, game_flags.given());
    for (const Position& position : positions) {
      position.start(game, fixture);
      game.check(fixture);
    }
    Json results = Json::array();
    for (const Position& position : positions) {
      if (!json)
        print(fmt::format("{}{}\n", results.empty() ? "" : "\n", printable(position.path)));
      position.start(game, fixture);
      results.emplace_back(play(game, fixture))["position"] = position.path;
    }
    if (json) print_json(results);
  }

  /// Prints the result as text, unless --json was given. Returns it as JSON.
  Json play(const AnyGame& game, const Fixture& fixture) const {
    if ((watch || board) && !game.info().has_board) custom::refuse_without_rules("a board");
    FinalBoard final_board;
    std::vector<Spectator*> spectators{&final_board};
    std::optional<ReplayWriter> writer;
    if (replay) spectators.push_back(&writer.emplace(*replay, game.info().name, fixture));
    std::optional<Animation> animation;
    if (watch) {
      const int pace = fps ? whole_number("--fps", *fps, 1, 1000) : 20;
      spectators.push_back(&animation.emplace(game.info(), fixture, pace));
    }
    const Result result = game.play(fixture, spectators);

    if (!json) {
      const Terminal terminal = Terminal::of(stdout);
      if (board || (terminal.interactive && game.info().has_board))
        print(board_text(final_board.board, terminal) + '\n');
      const bool turns_are_days = game.info().turn == "day" && !fixture.position;
      print(result_text(game.info(), result, terminal, turns_are_days));
    }
    Json object = result.to_json();
    object["options"] = fixture.options.to_json();
    return object;
  }

  /// Finds any fault before a bot is started, or a file written.
  void start_from_position(const AnyGame& game, Fixture& fixture) const {
    Position::read(all_games(), *from, game_flags.given()).start(game, fixture);
    game.check(fixture);
    if (std::error_code ignored; replay && std::filesystem::equivalent(*replay, *from, ignored)) {
      throw InputError("{} is the position, and is not overwritten", quote(*replay));
    }
  }

  GameFlags game_flags;
  LaunchFlags launch_flags;
  SeatFlags seat_flags;
  std::vector<std::string> bots;
  std::optional<std::string> seed;
  std::optional<std::string> replay;
  std::optional<std::string> from;
  std::optional<std::string> fps;
  bool watch = false;
  bool board = false;
  bool json = false;
};

void add_play(CLI::App& program) {
  add_command<Play>(program, "play", "Play one game and show the result",
                    "  landgrab play voronoi fan fan:reach=0.6 random idle --days 200 --watch\n"
                    "  landgrab play bttc nearest random --seed 7 --replay game.jsonl.gz\n"
                    "  landgrab play bttc 'python3 examples/bttc_bot.py' nearest");
}

const Registration play_registration(10, add_play);

}  // namespace
}  // namespace landgrab::cli
