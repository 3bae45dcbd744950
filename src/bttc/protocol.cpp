#include "bttc/protocol.hpp"

#include <fmt/compile.h>

#include <iterator>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab::bttc {

void RefereeSide::write_turn(const View& view, std::string& text) {
  const State& state = view.state;
  fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}\n"), state.round);
  for (int seat = 0; seat < state.seats; ++seat) {
    const Player& player = state.players[seat];
    const Cell pawn = player.alive ? player.pawn : Cell{-1, -1};
    fmt::format_to(std::back_inserter(text), FMT_COMPILE("{} {} {:d}\n"), pawn.x, pawn.y,
                   player.can_go_back);
  }
  const std::string board = state.board();
  for (int y = 0; y < height; ++y) text.append(board, y * width, width) += '\n';
}

void RefereeSide::read_answer(std::string_view line, const View& /*view*/, Order& order,
                              Notes& notes, std::string& /*reply*/) {
  const auto parsed = take_order(line);
  if (!parsed) throw InputError("expected 'x y' or 'BACK n', in whole numbers");
  order = *parsed;
  notes.say(line);
}

BotSide::BotSide(LineChannel& referee, bool /*wants_history*/) : referee_(referee) {
  std::string_view line = next_line();
  players_ = 1 + take_int(line, "the number of opponents", min_players - 1, max_seats - 1);
}

std::optional<View> BotSide::read_turn() {
  auto first = referee_.read_line();
  if (!first) return std::nullopt;
  State state;
  state.seats = players_;
  state.round = take_int(*first, "the round", 1, last_round(players_));
  for (int seat = 0; seat < players_; ++seat) {
    std::string_view line = next_line();
    const int least = seat == 0 ? 0 : -1;
    const Cell pawn{take_int(line, "x", least, width - 1), take_int(line, "y", least, height - 1)};
    const bool can_go_back = take_int(line, "backLeft", 0, 1) == 1;
    if (on_grid(pawn)) state.players[seat] = {pawn, 0, true, can_go_back};
  }
  std::string board;
  for (int y = 0; y < height; ++y) board += next_line();
  state.set_board(board);
  return View{state};
}

void BotSide::write_answer(const Order& order, const Notes& notes) {
  const std::string message = printable(notes.message());
  referee_.write_line(to_text(order) + (message.empty() ? "" : " ") + message);
}

std::string_view BotSide::next_line() {
  const auto line = referee_.read_line();
  if (!line) throw InputError("the input ends too early");
  return *line;
}

}  // namespace landgrab::bttc
