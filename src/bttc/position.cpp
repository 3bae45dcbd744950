#include "bttc/position.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "bttc/record.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab::bttc {
namespace {

std::string board_from_rows(const Json& rows) {
  std::string board;
  for (const Json& row : as_list(rows, "\"board\"", height)) {
    const std::string& cells = as_text(row, "a row of the board");
    if (cells.size() != width) {
      throw InputError("row {} of the board has {} cells, not {}", board.size() / width,
                       cells.size(), width);
    }
    board += cells;
  }
  return board;
}

State present_round(const Json& position) {
  const Json& pawns = as_list(member(position, "pawns"), "\"pawns\"");
  if (pawns.size() < min_players || pawns.size() > max_seats) {
    throw InputError("\"pawns\" must list {} to {} players, not {}", min_players, max_seats,
                     pawns.size());
  }
  State state;
  for (const Json& pawn : pawns) {
    state.players[state.seats++] = {pawn.is_null() ? Cell{} : cell_from(pawn), 0, !pawn.is_null(),
                                    true};
  }
  if (position.contains("board")) {
    state.set_board(board_from_rows(position["board"]));
  } else {
    state.take_cells();
  }
  if (position.contains("round")) {
    state.round = as_int(position["round"], "\"round\"", 1, last_round(state.seats) + 1);
  }
  if (position.contains("can_go_back")) {
    const Json& flags = as_list(position["can_go_back"], "\"can_go_back\"", state.seats);
    for (int seat = 0; seat < state.seats; ++seat) {
      if (!flags[seat].is_boolean()) throw InputError("\"can_go_back\" must list true or false");
      state.players[seat].can_go_back = flags[seat].get<bool>();
    }
  }
  state.check();
  return state;
}

/// Undoes the round that an entry of "past" describes.
State round_before(State state, const Json& entry) {
  --state.round;
  for (const Json& listed : as_list(member(entry, "taken"), "\"taken\"")) {
    const Cell cell = cell_from(listed);
    const int owner = state.owner(cell);
    if (owner == nobody) {
      throw InputError("({}, {}) is listed as taken, but is neutral afterwards", cell.x, cell.y);
    }
    state.owned[owner].remove(cell);
    state.neutral.add(cell);
    --state.players[owner].score;
  }
  const Json& pawns = as_list(member(entry, "pawns"), "\"pawns\"", state.seats);
  for (int seat = 0; seat < state.seats; ++seat) {
    // A BACK brings no player back into the game.
    if (state.players[seat].alive) state.players[seat].pawn = cell_from(pawns[seat]);
  }
  state.check();
  return state;
}

}  // namespace

History History::from_json(const Json& position) {
  History history{{present_round(position)}};
  const int round = history.rounds.front().round;
  if (position.contains("still_rounds")) {
    history.still_rounds = as_int(position["still_rounds"], "\"still_rounds\"", 0, 26);
  }
  if (!position.contains("past")) return history;
  const Json& past = as_list(position["past"], "\"past\"");
  if (std::ssize(past) >= round) {
    throw InputError("\"past\" lists {}, but the position is in round {}",
                     counted(std::ssize(past), "round"), round);
  }
  for (auto entry = past.rbegin(); entry != past.rend(); ++entry) {
    try {
      history.rounds.push_back(round_before(history.rounds.back(), *entry));
    } catch (const InputError& error) {
      throw InputError("in round {} of \"past\": {}", history.rounds.back().round - 1,
                       error.what());
    }
  }
  std::ranges::reverse(history.rounds);
  return history;
}

Json History::to_json() const {
  const State& state = rounds.back();
  Json can_go_back;
  std::size_t reach = 0;
  for (int seat = 0; seat < state.seats; ++seat) {
    const Player& player = state.players[seat];
    can_go_back.push_back(player.can_go_back);
    if (player.alive && player.can_go_back) reach += max_rewind;
  }
  Json rows;
  const std::string board = state.board();
  for (std::size_t row = 0; row < height; ++row) rows.push_back(board.substr(row * width, width));

  Json past = Json::array();
  const std::size_t present = rounds.size() - 1;
  for (std::size_t index = present - std::min(reach, present); index < present; ++index) {
    Json taken = Json::array();
    (rounds[index].neutral - rounds[index + 1].neutral).for_each([&](Cell cell) {
      taken.push_back({cell.x, cell.y});
    });
    past.push_back({{"pawns", positions_of(rounds[index])}, {"taken", std::move(taken)}});
  }
  return {{"round", state.round},
          {"pawns", positions_of(state)},
          {"can_go_back", std::move(can_go_back)},
          {"still_rounds", still_rounds},
          {"board", std::move(rows)},
          {"past", std::move(past)}};
}

Timeline History::timeline() const { return {rounds, still_rounds}; }

}  // namespace landgrab::bttc
