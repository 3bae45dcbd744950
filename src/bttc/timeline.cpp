#include "bttc/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace landgrab::bttc {

std::string_view name_of(Ending ending) {
  constexpr std::array<std::string_view, 5> names{"", "ranking_settled", "inactivity", "all_out",
                                                  "round_limit"};
  return names[static_cast<std::size_t>(ending)];
}

Timeline::Timeline(std::span<const Cell> starts) : state_(State::opening(starts)) {
  moments_.reserve(last_round(state_.seats) + 1);
  moments_.push_back({state_.neutral, state_.players});
  std::ranges::copy(starts, targets_.begin());
}

std::optional<std::string> Timeline::submit_unusual(int seat, const Order& order) {
  Player& player = state_.players[seat];
  if (!order.goes_back) {
    return fmt::format("the target ({}, {}) is off the {} x {} grid", order.target.x,
                       order.target.y, width, height);
  }
  if (order.rounds < 1 || order.rounds > max_rewind) {
    return fmt::format("BACK takes 1 to {} rounds, not {}", max_rewind, order.rounds);
  }
  if (!player.can_go_back) return "a second BACK: a player has only one";
  player.can_go_back = false;
  targets_[seat] = player.pawn;
  rewind_ += order.rounds;
  return std::nullopt;
}

void Timeline::finish_round() {
  bool active = rewind_ > 0;
  if (rewind_ > 0 && state_.round > 1) {
    rewind_to(std::max(1, state_.round - rewind_));
  } else {
    active |= state_.step(targets_);
    moments_.push_back({state_.neutral, state_.players});
  }
  rewind_ = 0;
  still_rounds_ = active ? 0 : still_rounds_ + 1;
  ending_ = find_ending();
  settled_ = ranking_is_settled();
}

void Timeline::rewind_to(int round) {
  moments_.resize(round);
  const Moment& moment = moments_.back();
  state_.round = round;
  state_.neutral = moment.neutral;
  for (int seat = 0; seat < state_.seats; ++seat) {
    state_.owned[seat] -= moment.neutral;
    state_.players[seat].pawn = moment.players[seat].pawn;
    state_.players[seat].score = moment.players[seat].score;
  }
}

Ending Timeline::find_ending() const {
  constexpr int max_still_rounds = 25;
  if (settled_) return Ending::ranking_settled;
  if (still_rounds_ >= max_still_rounds) return Ending::inactivity;
  if (std::ranges::none_of(state_.players, &Player::alive)) return Ending::all_out;
  return state_.round > last_round(state_.seats) ? Ending::round_limit : Ending::none;
}

bool Timeline::ranking_is_settled() const {
  int undoable = 0;
  for (const Player& player : state_.players) {
    undoable += player.alive && player.can_go_back ? max_rewind : 0;
  }
  if (undoable >= state_.round) return false;

  // Each final score lies between what no rewind can undo and all that could still be won.
  const auto& then = moments_[state_.round - undoable - 1].players;
  int open = area;
  for (const Player& player : then) open -= player.score;
  const auto low = [&](int seat) { return then[seat].score; };
  const auto high = [&](int seat) {
    return state_.players[seat].alive ? low(seat) + open : state_.players[seat].score;
  };
  for (int one = 1; one < state_.seats; ++one) {
    for (int other = 0; other < one; ++other) {
      const bool apart = high(one) < low(other) || high(other) < low(one);
      if (!apart && (high(one) != low(one) || high(other) != low(other))) return false;
    }
  }
  return true;
}

}  // namespace landgrab::bttc
