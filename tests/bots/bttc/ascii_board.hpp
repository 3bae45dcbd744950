#pragma once

#include <string>
#include <vector>

#include "bttc/game.hpp"
#include "core/bot.hpp"

namespace landgrab::bttc {

/// A position whose top left corner is pictured. A digit is that seat's cell; 'A' to 'D' are the
/// pawns of seats 0 to 3, on cells of their own, and 'a' to 'd' on neutral ones. The rest of the
/// grid is `outside`. A pawn that is not pictured stands in the far corner.
inline State board_of(int players, const std::vector<std::string>& rows, char outside = '.') {
  State state = State::opening(std::vector<Cell>(players, {width - 1, height - 1}));
  std::string cells(area, outside);
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      char mark = rows[y][x];
      if (mark >= 'A') {
        const int seat = (mark | ' ') - 'a';
        state.players[seat].pawn = {x, y};
        mark = mark >= 'a' ? '.' : static_cast<char>('0' + seat);
      }
      cells[index_of({x, y})] = mark;
    }
  }
  state.set_board(cells);
  return state;
}

/// A bot in seat 0, with the state that it plays on.
class Trial {
 public:
  Trial(const BotRecipe<BackToTheCode>& recipe, std::string_view parameters, State start)
      : state(start) {
    Settings settings(recipe.info.parameters);
    // A searcher's safety clock would make the answer depend on the machine's load.
    if (std::ranges::count(recipe.info.parameters, "stop_ms", &Parameter::name) > 0) {
      settings.set("stop_ms", "1000000");
    }
    if (!parameters.empty()) settings.set_list(parameters);
    bot_ = recipe.make(settings, 1);
  }

  Order ask() {
    Order order;
    notes.clear();
    notes.wanted = true;
    bot_->act(view_of(state, 0), order, notes);
    return order;
  }

  /// Plays rounds in which the rivals stand still, and returns the bot's steps as compass letters.
  std::string walk(int rounds) {
    std::string steps;
    while (rounds-- > 0) {
      const Cell from = state.players[0].pawn;
      PerSeat<Cell> targets{ask().target};
      for (int seat = 1; seat < state.seats; ++seat) targets[seat] = state.players[seat].pawn;
      state.step(targets);
      const Cell to = state.players[0].pawn;
      steps += "?N?W-E?S"[4 + (to.x - from.x) + 3 * (to.y - from.y)];
    }
    return steps;
  }

  /// As if the seat had just taken the cell.
  void give(int seat, Cell cell) {
    state.neutral.remove(cell);
    state.owned[seat].add(cell);
    ++state.players[seat].score;
  }

  /// Where the plan that the bot last drew ends.
  Cell target() const {
    const Drawing& last = notes.drawings().at(notes.drawings().size() - 1);
    return {static_cast<int>(last.to_x), static_cast<int>(last.to_y)};
  }

  State state;
  Notes notes;

 private:
  std::unique_ptr<Bot<BackToTheCode>> bot_;
};

}  // namespace landgrab::bttc
