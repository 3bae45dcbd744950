// The libFuzzer targets for bots' replies, BOT strings, replays, positions and `simulate`.

#include <nlohmann/json.hpp>

#include "arena/experiment/tunable_bot.hpp"
#include "arena/schedule/variants.hpp"
#include "bttc/protocol.hpp"
#include "catalog/catalog.hpp"
#include "core/text.hpp"
#include "harness.hpp"
#include "match/external/stderr_capture.hpp"
#include "process/command.hpp"
#include "replay/position.hpp"
#include "replay/simulate.hpp"
#include "show/page/viewer_data.hpp"
#include "show/text/board_text.hpp"
#include "show/text/result_text.hpp"
#include "voronoi/protocol.hpp"

namespace landgrab {
namespace {

/// Each line is the next seat's answer, or a question.
template <HasProtocol G>
void answer_with(std::string_view text, std::string_view options) {
  const Settings settings = Settings(G::info().options).set_list(options);
  typename G::Referee referee(settings, max_seats, 1);
  typename G::RefereeSide protocol(settings, max_seats, 0);
  referee.begin_turn();
  for (int seat = 0; const std::string_view line : split(text, '\n')) {
    if constexpr (G::RefereeSide::greeting_has_answer) {
      unless_refused([&] { protocol.read_greeting_answer(line); });
    }
    typename G::Order order{};
    Notes notes;
    std::string reply;
    unless_refused([&] {
      protocol.read_answer(line, referee.view(seat), order, notes, reply);
      if (reply.empty() && referee.awaits(seat)) referee.submit(seat, order, {});
    });
    if (seat = (seat + 1) % max_seats; seat > 0) continue;
    referee.end_turn();
    if (!referee.ending().empty()) return;
    referee.begin_turn();
  }
}

/// The other end, where a built-in bot reads a referee that need not be ours.
template <HasProtocol G>
void be_told(std::string_view text) {
  struct Script final : LineChannel {
    std::optional<std::string_view> read_line() override {
      return next < lines.size() ? std::optional(lines[next++]) : std::nullopt;
    }
    void write_line(std::string_view /*line*/) override {}

    std::vector<std::string_view> lines;
    std::size_t next = 0;
  } script;
  script.lines = split(text, '\n');
  unless_refused([&] {
    typename G::BotSide protocol(script, true);
    const auto bot = known_game<G>().built_in("random", 1);
    typename G::Order order{};
    for (Notes notes; const auto view = protocol.read_turn();) {
      bot->act(*view, order, notes);
      protocol.write_answer(order, notes);
    }
  });
}

void read_replies(std::string_view text) {
  answer_with<voronoi::Voronoi>(text, "days=6,spawn=2,size=8");
  answer_with<bttc::BackToTheCode>(text, "start=same");
  be_told<voronoi::Voronoi>(text);
  be_told<bttc::BackToTheCode>(text);

  StderrCapture capture;
  capture.add(text.substr(0, text.size() / 2));
  capture.add(text.substr(text.size() / 2));
  Answer answer{true};
  capture.move_to(answer.notes);
  // What a replay is given must also come out of it.
  const Json written = parse_json_object(to_line(answer.to_json()));
  if (written.contains("drawings")) Notes().read_drawings(written["drawings"]);
}

/// The first line is the BOT, and the others are ranges to tune.
void read_bot_string(std::string_view text) {
  const auto lines = split(text, '\n');
  const std::string bot(lines.front());
  unless_refused([&] { split_command(text); });
  for (const AnyGame* game : all_games()) {
    unless_refused([&] { find_built_in(game->bots(), bot); });
    unless_refused([&] {
      const TunableBot tunable(*game, bot, {lines.begin() + 1, lines.end()});
      find_built_in(game->bots(), tunable.with(tunable.start()));
    });
    unless_refused([&] { Variants(*game, {{game->info().options[0].name, bot}}); });
  }
  // This starts no program, as checking a class player would.
  const AnyGame& game = known_game<bttc::BackToTheCode>();
  unless_refused([&] { game.check({game.options(), 1, {bot, "idle"}}); });
}

void read_replay(std::string_view bytes) {
  unless_refused([&] {
    ReplayReader replay(all_games(), file_of(bytes));
    ChapterEncoder cutter;
    do {
      cutter.add(replay);
      replay.playback().events();
    } while (replay.next_turn());
    cutter.cut();
    viewer_ending(replay.result());
    result_text(replay.game().info(), replay.result(), {});
    board_text(replay.playback().frame(), {});
    Position::of(all_games(), replay);
  });
}

void read_position(std::string_view bytes) {
  std::optional<Position> position;
  unless_refused([&] { position = Position::read(all_games(), file_of(bytes)); });
  if (!position) return;
  position->playback->frame();
  Position::from_json(all_games(), parse_json_object(position->text()));
  unless_refused([&] {
    const auto play_a_turn = [&](auto referee) {
      referee.start_from(*position->board);
      referee.begin_turn();
      if constexpr (std::is_same_v<decltype(referee), bttc::Referee>) {
        referee.submit(0, bttc::Order::back(bttc::max_rewind), {});
      }
      referee.end_turn();
      referee.record();
    };
    if (position->game->info().name == "bttc") {
      play_a_turn(bttc::Referee(position->options, position->players, 1));
    } else {
      play_a_turn(voronoi::Referee(position->options, position->players, 1));
    }
  });
}

void read_simulation(std::string_view bytes) {
  unless_refused([&] {
    LineReader input(file_of(bytes));
    simulate(
        all_games(), input, [](const Json& line) { to_line(line); }, std::nullopt);
  });
}

}  // namespace

// The linker makes one of these a fuzzer's LLVMFuzzerTestOneInput.
extern "C" {
int fuzz_replies(const char* data, std::size_t size) { return run(read_replies, data, size); }
int fuzz_bot_strings(const char* data, std::size_t size) {
  return run(read_bot_string, data, size);
}
int fuzz_replays(const char* data, std::size_t size) { return run(read_replay, data, size); }
int fuzz_positions(const char* data, std::size_t size) { return run(read_position, data, size); }
int fuzz_simulate(const char* data, std::size_t size) { return run(read_simulation, data, size); }
}

}  // namespace landgrab
