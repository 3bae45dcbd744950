#include "voronoi/game.hpp"

#include <fmt/format.h>

#include <numbers>

#include "core/error.hpp"
#include "core/text.hpp"
#include "voronoi/frame.hpp"
#include "voronoi/position.hpp"
#include "voronoi/protocol.hpp"
#include "voronoi/setbacks.hpp"

namespace landgrab::voronoi {

static_assert(Game<Voronoi>);

const GameInfo& Voronoi::info() {
  const Rules usual;
  static const GameInfo info{
      "voronoi",
      "Voronoi",
      "day",
      seats,
      seats,
      {Parameter::integer("days", usual.days, 1, max_days, "the length of the game"),
       Parameter::integer("spawn", usual.spawn, 1, max_days, "days between new units"),
       Parameter::integer("size", usual.size, min_size, max_size, "cells along a side"),
       Parameter::choice("rules", {"statement", "2022"},
                         "the problem statement, or the 2022 simulator"),
       Parameter::real("time-bank", std::nullopt, 0, 1e9,
                       "seconds a player may think in the whole game (default: one a day)"),
       Parameter::integer("random-opening", 0, 0, max_days,
                          "first days on which all moves are random, drawn from the seed"),
       Parameter::real("start-jitter", 0, 0, 3,
                       "how far from home, along each axis, the seed may place a first unit")},
      true,
      Measure::score,
      "start-jitter=2",
      &setback_rules(),
      {"start-jitter"}};
  return info;
}

Rules rules_from(const Settings& options) {
  return {options.integer("days"), options.integer("spawn"), options.integer("size"),
          options.choice<RuleSet>("rules")};
}

Duration time_bank(const Settings& options) {
  return from_milliseconds(1000 * options.find("time-bank").value_or(options.integer("days")));
}

Referee::Referee(const Settings& options, int /*players*/, Seed seed)
    : state_(rules_from(options)), random_days_(options.integer("random-opening")), random_(seed) {
  time_left_.fill(time_bank(options));
  today_.reserve(state_.rules());
  day_before_.reserve(state_.rules());
  if (const double jitter = options.real("start-jitter"); jitter > 0) place_first_units(jitter);
}

void Referee::place_first_units(double jitter) {
  const Rules rules = state_.rules();
  const auto inwards = [&](int home) {
    return home + 0.5 + (home == 0 ? 1 : -1) * random_.uniform(0, jitter);
  };
  for (int seat = 0; seat < seats; ++seat) {
    const double x = inwards(rules.home(seat).x);
    const double y = inwards(rules.home(seat).y);
    today_.moved[seat].push_back({1, x, y});
  }
  state_ = State(rules, 0, today_.moved);
}

void Referee::set_clock(int seat, const Settings& options) {
  time_left_[seat] = time_bank(options);
}

void Referee::start_from(const Json& position) {
  state_ = state_from(state_.rules(), position);
  if (state_.day() == state_.rules().days) {
    throw InputError("the position is on day {}, the game's last: raise days", state_.day());
  }
  const PerSeat<int>& cells = state_.territory().cells;
  today_ = {state_.day(), state_.armies(), {}, cells, cells};
}

void Referee::keep_history() {
  if (std::exchange(keeps_history_, true) || today_.number == 0) return;
  // A position has no past, so its earlier days are empty.
  for (int day = 1; day < today_.number; ++day) history_.push_back({day});
  history_.push_back(today_);
}

void Referee::keep_log() {
  if (log_) return;
  log_.emplace();
  if (today_.number > 0) log_->add(today_);
}

void Referee::begin_turn() {
  state_.begin_day();
  for (Moves& moves : moves_) moves.clear();
}

std::optional<std::string> Referee::submit(int seat, const Moves& moves, Duration spent) {
  time_left_[seat] -= spent;
  const auto units = std::ssize(state_.armies()[seat]);
  if (std::ssize(moves) > units) {
    return fmt::format("gave {} for {}", counted(std::ssize(moves), "move"),
                       counted(units, "unit"));
  }
  moves_[seat] = moves;
  return std::nullopt;
}

void Referee::end_turn() {
  if (today_.number < random_days_) draw_moves();
  std::swap(today_, day_before_);
  state_.finish_day(moves_, today_);
  if (keeps_history_) history_.push_back(today_);
  if (log_) log_->add(today_);
}

void Referee::draw_moves() {
  for (int seat = 0; seat < seats; ++seat) {
    moves_[seat].resize(state_.armies()[seat].size());
    for (Move& move : moves_[seat]) move = {1, random_.uniform(0, 2 * std::numbers::pi)};
  }
}

Frame Referee::board() const { return board_frame(state_); }

}  // namespace landgrab::voronoi
