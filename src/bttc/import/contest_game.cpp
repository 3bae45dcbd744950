#include "bttc/import/contest_game.hpp"

#include <algorithm>
#include <span>

#include "bttc/start.hpp"
#include "bttc/timeline.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab::bttc {
namespace {

/// Bounds the search when several players never moved, so that any cell could be their start.
constexpr std::size_t max_start_guesses = 5000;

struct LoggedTurn {
  /// Null for a seat that is out.
  PerSeat<const LogFrame*> frames{};
  /// Empty for a seat that gave no order that the referee accepted.
  PerSeat<std::optional<Order>> orders;
  const LogFrame* summary = nullptr;
  bool rewinds = false;
};

struct Disagreement {
  int place = 0;
  std::string what;
};

/// The player's answer. If that was not copied, the referee's account of it serves.
std::optional<std::string> answer_in(const LogFrame& frame) {
  if (frame.timed_out) return std::nullopt;
  if (frame.answer) return frame.answer;
  if (frame.back) return to_text(Order::back(*frame.back));
  if (frame.cell) return to_text(Order::towards(frame.cell->value));
  return std::nullopt;
}

std::optional<Order> accepted_order(const LogFrame& frame) {
  const auto answer = answer_in(frame);
  if (!answer || frame.foul) return std::nullopt;
  std::string_view line = *answer;
  return take_order(line);
}

/// Gives each frame to its seat: a round has one for each living player, in seat order.
std::vector<LoggedTurn> turns_of(const ContestLog& log) {
  const auto players = static_cast<int>(log.players.size());
  std::span<const LogFrame> frames = log.frames;
  // The opening frame has only the scores.
  if (const LogFrame& first = frames.front();
      !answer_in(first) && !first.timed_out && !first.round) {
    frames = frames.subspan(1);
  }
  std::vector<LoggedTurn> turns;
  PerSeat<bool> is_out{};
  for (;;) {
    const auto last = std::ranges::find_if(
        frames, [players](const LogFrame& frame) { return std::ssize(frame.scores) == players; });
    if (last == frames.end()) return turns;
    const auto found = last - frames.begin() + 1;
    const auto living = std::count(is_out.begin(), is_out.begin() + players, false);
    if (turns.empty() && (found < living || (last->round && last->round->value != 1))) {
      throw InputError(
          "{} {}: the log starts after the first answer of round 1: copy it from the top",
          log.place_name, frames.front().place);
    }
    if (found != living) {
      throw InputError("{} {}: this round has {} for {}", log.place_name, frames.front().place,
                       counted(found, "answer"), counted(living, "living player"));
    }
    LoggedTurn turn{.summary = &*last};
    for (int seat = 0; seat < players; ++seat) {
      if (is_out[seat]) continue;
      turn.frames[seat] = &frames.front();
      const auto& order = turn.orders[seat] = accepted_order(frames.front());
      is_out[seat] = !order;
      turn.rewinds |= order && order->goes_back && !turns.empty();
      frames = frames.subspan(1);
    }
    turns.push_back(turn);
  }
}

std::optional<Disagreement> compare_outcome(const LoggedTurn& turn, const Timeline& timeline) {
  const State& state = timeline.state();
  for (int seat = 0; seat < state.seats && !turn.rewinds; ++seat) {
    if (turn.frames[seat] == nullptr || !turn.frames[seat]->cell) continue;
    const auto [logged, place] = *turn.frames[seat]->cell;
    const Cell pawn = state.players[seat].pawn;
    if (logged == pawn) continue;
    return Disagreement{place, fmt::format("the log has seat {} on ({}, {}), but its order takes "
                                           "it to ({}, {})",
                                           seat, logged.x, logged.y, pawn.x, pawn.y)};
  }
  for (int seat = 0; seat < state.seats; ++seat) {
    const auto [logged, place] = turn.summary->scores[seat];
    if (logged == state.players[seat].score) continue;
    return Disagreement{place, fmt::format("the log gives seat {} a score of {}, but the rules "
                                           "give {}",
                                           seat, logged, state.players[seat].score)};
  }
  if (const auto& ending = turn.summary->ending; ending && timeline.ending() == Ending::none) {
    return Disagreement{ending->place, fmt::format("the log says {}, but by the rules the game "
                                                   "goes on",
                                                   quote(ending->value))};
  }
  return std::nullopt;
}

std::optional<Disagreement> first_disagreement(std::span<const LoggedTurn> turns,
                                               std::span<const Cell> starts) {
  Timeline timeline(starts);
  for (const LoggedTurn& turn : turns) {
    const State& state = timeline.state();
    if (timeline.ending() != Ending::none) {
      return Disagreement{turn.summary->place,
                          fmt::format("the log goes on, but by the rules the game has ended ({})",
                                      name_of(timeline.ending()))};
    }
    if (const auto& round = turn.summary->round; round && round->value != state.round) {
      return Disagreement{round->place, fmt::format("the log has round {} where round {} is due",
                                                    round->value, state.round)};
    }
    for (int seat = 0; seat < state.seats; ++seat) {
      if (!turn.orders[seat]) {
        timeline.eliminate(seat);
      } else if (const auto foul = timeline.submit(seat, *turn.orders[seat])) {
        return Disagreement{turn.frames[seat]->place,
                            fmt::format("the log accepts an illegal order: {}", *foul)};
      }
    }
    timeline.finish_round();
    if (auto disagreement = compare_outcome(turn, timeline)) return disagreement;
  }
  return std::nullopt;
}

/// The cells from which the seat's first step that counted leads to where the log has it. All
/// cells if there is no such step.
std::vector<Cell> possible_starts(std::span<const LoggedTurn> turns, int seat) {
  const auto first = std::ranges::find_if(turns, [seat](const LoggedTurn& turn) {
    return !turn.rewinds && turn.orders[seat] && turn.frames[seat]->cell;
  });
  std::vector<Cell> cells;
  Bitboard::full().for_each([&](Cell cell) {
    if (first != turns.end()) {
      const LogFrame& frame = *first->frames[seat];
      const Cell reached = step_towards(cell, first->orders[seat]->target);
      if (reached != frame.cell->value || (reached != cell) != frame.moved) return;
    }
    cells.push_back(cell);
  });
  // With a step that no start explains, any start will do to report it.
  if (cells.empty()) cells.emplace_back();
  return cells;
}

using Guesses = std::vector<std::vector<Cell>>;

/// Every known game of the contest has a symmetric start.
Guesses symmetric_guesses(const Guesses& possible) {
  Guesses guesses;
  Bitboard::full().for_each([&](Cell first) {
    std::vector<Cell> starts = symmetric_starts(first, static_cast<int>(possible.size()));
    const auto is_among = [](Cell cell, const std::vector<Cell>& cells) {
      return std::ranges::count(cells, cell) > 0;
    };
    if (std::ranges::equal(starts, possible, is_among) &&
        std::ranges::count(guesses, starts) == 0) {
      guesses.push_back(std::move(starts));
    }
  });
  return guesses;
}

Guesses all_guesses(const Guesses& possible) {
  Guesses guesses;
  while (guesses.size() < max_start_guesses) {
    std::size_t rest = guesses.size();
    std::vector<Cell> starts;
    for (const std::vector<Cell>& cells : possible) {
      starts.push_back(cells[rest % cells.size()]);
      rest /= cells.size();
    }
    if (rest > 0) break;
    guesses.push_back(std::move(starts));
  }
  return guesses;
}

void find_starts(const ContestLog& log, std::span<const LoggedTurn> turns, ContestGame& game) {
  Guesses possible;
  for (int seat = 0; seat < std::ssize(log.players); ++seat) {
    possible.push_back(log.starts.size() == log.players.size() ? std::vector{log.starts[seat]}
                                                               : possible_starts(turns, seat));
  }
  // The start that agrees with the log for longest shows where the log is really at odds.
  Disagreement latest{-1};
  for (const Guesses& guesses : {symmetric_guesses(possible), all_guesses(possible)}) {
    for (const std::vector<Cell>& starts : guesses) {
      if (auto disagreement = first_disagreement(turns, starts)) {
        if (disagreement->place > latest.place) latest = std::move(*disagreement);
      } else if (game.starts.empty()) {
        game.starts = starts;
      } else {
        game.starts_are_a_guess = true;
        return;
      }
    }
    if (!game.starts.empty()) return;
  }
  throw InputError("{} {}: {}", log.place_name, latest.place, latest.what);
}

}  // namespace

ContestGame ContestGame::from_log(const ContestLog& log) {
  const std::vector<LoggedTurn> turns =
      log.players.size() < min_players ? std::vector<LoggedTurn>() : turns_of(log);
  if (turns.empty()) {
    throw InputError(
        "it holds no whole round of Back to the Code: expected \"Standard Output Stream:\" and "
        "\"Game information:\" with each player's score");
  }
  ContestGame game{log.players};
  find_starts(log, turns, game);
  for (const LoggedTurn& turn : turns) {
    PerSeat<Answer>& answers = game.turns.emplace_back();
    for (int seat = 0; seat < max_seats; ++seat) {
      if (const LogFrame* frame = turn.frames[seat]) {
        answers[seat] = {answer_in(*frame), frame->standard_error, frame->foul};
      }
    }
  }
  return game;
}

}  // namespace landgrab::bttc
