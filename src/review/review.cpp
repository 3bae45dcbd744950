#include "review/review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "core/text.hpp"
#include "review/stages.hpp"

namespace landgrab {
namespace {

std::string failure_in(const Answer& answer) {
  if (answer.status != Status::ok) {
    return fmt::format("the bot was put out ({}): {}", name_of(answer.status), answer.detail);
  }
  // The last line of a traceback names the exception.
  const std::string_view error = trimmed(answer.notes.error);
  if (error.empty()) return "";
  return fmt::format("the bot reported {}", quote(error.substr(error.rfind('\n') + 1)));
}

}  // namespace

Review review_game(ReplayReader& replay, const ReviewOptions& options) {
  const Reviewer* reviewer = replay.game().reviewer();
  if (reviewer == nullptr) throw InputError("{} cannot be reviewed", replay.game().info().title);
  const auto players = static_cast<int>(replay.result().players.size());
  if (options.seat < 0 || options.seat >= players) {
    throw InputError("there is no seat {}: the game has seats 0 to {}", options.seat, players - 1);
  }
  const int last_turn = options.last_turn.value_or(INT_MAX);
  const auto game =
      reviewer->start({replay.options(), players, options.seat, options.first_turn, last_turn});
  game->add(replay.playback(), member(replay.line(), "state"));
  std::vector<TurnToReview> turns;
  while (replay.next_turn()) {
    game->add(replay.playback(), member(replay.line(), "state"));
    const int turn = replay.result().turns;
    const Answer& answer = replay.answers()[options.seat];
    if (!answer.asked || turn < options.first_turn || turn > last_turn) continue;
    turns.push_back({turn, failure_in(answer), answer.status != Status::ok});
  }
  if (options.first_turn > std::max(1, replay.result().turns)) {
    throw InputError("turn {} is past the end: the replay has {}", options.first_turn,
                     counted(replay.result().turns, "turn"));
  }
  return review_turns(*reviewer, *game, turns, options);
}

}  // namespace landgrab
