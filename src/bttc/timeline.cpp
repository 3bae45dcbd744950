#include "bttc/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace landgrab::bttc {

Timeline::Timeline(std::span<const Cell> starts) : state_(State::opening(starts)) { begin(); }

Timeline::Timeline(const State& state) : state_(state), first_round_(state.round) {
  state.check();
  begin();
  ending_ = find_ending();
}

Timeline::Timeline(std::span<const State> rounds, int still_rounds)
    : state_(rounds.front()), first_round_(state_.round), still_rounds_(still_rounds) {
  begin();
  for (const State& state : rounds.subspan(1)) {
    state_ = state;
    remember_players();
    checkpoints_.push_back({state_.round, state_.neutral});
  }
  std::ranges::transform(state_.players, targets_.begin(), &Player::pawn);
  const bool nobody_has_acted =
      still_rounds == state_.round - 1 &&
      std::ranges::all_of(std::span(state_.players).first(state_.seats), &Player::can_go_back);
  if (nobody_has_acted) --still_rounds_;
  ending_ = find_ending();
  settled_ = ranking_is_settled();
}

void Timeline::begin() {
  past_rounds_.reserve(last_round(state_.seats) + 1);
  while (std::ssize(past_rounds_) < state_.round) remember_players();
  checkpoints_.reserve(past_rounds_.capacity());
  checkpoints_.push_back({state_.round, state_.neutral});
  std::ranges::transform(state_.players, targets_.begin(), &Player::pawn);
}

void Timeline::remember_players() {
  PastRound& players = past_rounds_.emplace_back();
  for (int seat = 0; seat < state_.seats; ++seat) {
    const Player& player = state_.players[seat];
    players[seat].x = static_cast<std::int8_t>(player.pawn.x);
    players[seat].y = static_cast<std::int8_t>(player.pawn.y);
    players[seat].score = static_cast<std::int16_t>(player.score);
  }
}

bool Timeline::step() {
  PerSeat<int> before{};
  std::ranges::transform(state_.players, before.begin(), &Player::score);
  const bool moved = state_.step(targets_);
  bool filled = false;
  for (int seat = 0; seat < state_.seats; ++seat) {
    filled |= state_.players[seat].score > before[seat] + 1;
  }
  if (filled) checkpoints_.push_back({state_.round, state_.neutral});
  remember_players();
  return moved;
}

std::optional<std::string> Timeline::foul_in(int seat, const Order& order) const {
  if (!order.goes_back) {
    if (on_grid(order.target)) return std::nullopt;
    return fmt::format("the target ({}, {}) is off the {} x {} grid", order.target.x,
                       order.target.y, width, height);
  }
  if (order.rounds < 1 || order.rounds > max_rewind) {
    return fmt::format("BACK takes 1 to {} rounds, not {}", max_rewind, order.rounds);
  }
  if (!state_.players[seat].can_go_back) return "a second BACK: a player has only one";
  return std::nullopt;
}

std::optional<std::string> Timeline::submit_unusual(int seat, const Order& order) {
  if (auto foul = foul_in(seat, order)) return foul;
  Player& player = state_.players[seat];
  player.can_go_back = false;
  targets_[seat] = player.pawn;
  rewind_ += order.rounds;
  return std::nullopt;
}

void Timeline::finish_round() {
  bool active = rewind_ > 0;
  if (rewind_ > 0 && state_.round > first_round_) {
    rewind_to(std::max(first_round_, state_.round - rewind_));
  } else {
    active |= step();
  }
  rewind_ = 0;
  still_rounds_ = active ? 0 : still_rounds_ + 1;
  ending_ = find_ending();
  settled_ = ranking_is_settled();
}

void Timeline::rewind_to(int round) {
  past_rounds_.resize(round);
  while (checkpoints_.back().round > round) checkpoints_.pop_back();
  state_.round = round;
  state_.neutral = checkpoints_.back().neutral;
  for (int index = checkpoints_.back().round; index < round; ++index) {
    for (int seat = 0; seat < state_.seats; ++seat) {
      const auto [x, y, score] = past_rounds_[index][seat];
      if (score > past_rounds_[index - 1][seat].score) state_.neutral.remove({x, y});
    }
  }
  for (int seat = 0; seat < state_.seats; ++seat) {
    const auto [x, y, score] = past_rounds_.back()[seat];
    state_.owned[seat] -= state_.neutral;
    state_.players[seat].pawn = {x, y};
    state_.players[seat].score = score;
  }
}

Ending Timeline::find_ending() const {
  constexpr int max_still_rounds = 25;
  if (settled_ && !(plays_on_ && state_.neutral.count() > 0)) return Ending::ranking_settled;
  if (still_rounds_ >= max_still_rounds) return Ending::inactivity;
  if (std::ranges::none_of(state_.players, &Player::alive)) return Ending::all_out;
  return state_.round > last_round(state_.seats) ? Ending::round_limit : Ending::none;
}

bool Timeline::ranking_is_settled() const {
  // Two players who are still in a race were in one earlier too, so the past need not be read.
  const auto& [first, second, third, fourth] = state_.players;
  const int left = area - first.score - second.score - third.score - fourth.score;
  if (first.alive && second.alive && std::abs(first.score - second.score) < left) return false;

  int undoable = 0;
  for (const Player& player : state_.players) {
    undoable += player.alive && player.can_go_back ? max_rewind : 0;
  }
  if (undoable >= state_.round) return false;

  // Each final score lies between what no rewind can undo and all that could still be won.
  const PastRound& then = past_rounds_[state_.round - undoable - 1];
  int open = area;
  for (const PastPlayer& player : then) open -= player.score;
  const auto low = [&](int seat) -> int { return then[seat].score; };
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
