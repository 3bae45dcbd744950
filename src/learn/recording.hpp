#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/tensor.hpp"
#include "match/match.hpp"

namespace landgrab {

/// A finished game as samples to learn from: a row for each order that was played.
class Recording {
 public:
  virtual ~Recording() = default;

  /// Writes the next rows, of which there must be that many, to a block for each tensor.
  virtual void write(int rows, std::vector<void*> arrays) = 0;

  /// The observation's, and then "action", "turn" and "seat".
  std::vector<Tensor> tensors;
  int rows_left = 0;
  Result result;
  /// If they were asked for: each row's policy from the bot's search, followed by its value.
  std::vector<float> searches;
};

/// It keeps only the orders, and plays them again when rows are asked for, since a long game's
/// observations would not fit in memory. Besides meeting EncodingOf, Features has `encode`, which
/// finds the action that is nearest to an order.
template <Game G, class Features>
class RecordingOf final : public Recording {
 public:
  /// Plays the game, and calls `on_row(seat, order)` after each turn that gives that seat a row.
  template <class OnRow>
  RecordingOf(const Fixture& fixture, Players<G> players, Spectators spectators,
              const PerSeat<bool>& wanted, OnRow on_row)
      : again_(fixture, Players<G>(players.size())) {
    const int seats = static_cast<int>(players.size());
    Match<G> match(fixture, std::move(players));
    match.start(spectators);
    while (!match.is_over()) {
      match.play_turn();
      for (int seat = 0; seat < seats; ++seat) {
        if (!match.answer(seat).asked) continue;
        const bool failed = match.answer(seat).status != Status::ok;
        const bool is_row = wanted[seat] && !failed && were_obeyed(fixture, match.referee());
        moves_.push_back({match.order(seat), failed, is_row});
        if (!is_row) continue;
        ++rows_left;
        on_row(seat, match.order(seat));
      }
    }
    result = match.finish();

    tensors = Features::observation(again_.referee().state());
    tensors.insert(tensors.end(), {Features::action(again_.referee().state()),
                                   Tensor::of<std::int32_t>("turn", {}, 1, result.turns),
                                   Tensor::of<std::int8_t>("seat", {}, 0, seats - 1)});
    again_.start();
  }

  void write(int rows, std::vector<void*> arrays) override {
    for (const int end = rows_left - rows; rows_left > end;) {
      const int seat = again_.play_turn();
      if (seat == nobody) {
        ++turn_;
        continue;
      }
      again_.give_answer([&](const auto& /*view*/, typename G::Order& order, Answer& answer) {
        Move& move = moves_.at(next_move_++);
        order = std::move(move.order);
        if (move.failed) answer.fail(Status::crashed, "");
        if (move.is_row) write_row(seat, order, arrays);
      });
    }
  }

 private:
  struct Move {
    typename G::Order order;
    bool failed = false;
    bool is_row = false;
  };

  /// A game's options may have the referee replace the orders of some turns.
  static bool were_obeyed([[maybe_unused]] const Fixture& fixture,
                          [[maybe_unused]] const typename G::Referee& referee) {
    if constexpr (requires { Features::were_obeyed(fixture.options, referee.state()); }) {
      return Features::were_obeyed(fixture.options, referee.state());
    }
    return true;
  }

  /// Moves `arrays` on to the next row.
  void write_row(int seat, const typename G::Order& order, std::span<void*> arrays) {
    const auto& state = again_.referee().state();
    const std::size_t action = arrays.size() - 3;
    Features::observe(state, seat, arrays.first(action));
    Features::encode(state, seat, order,
                     {static_cast<std::int64_t*>(arrays[action]), tensors[action].size()});
    *static_cast<std::int32_t*>(arrays[action + 1]) = turn_;
    *static_cast<std::int8_t*>(arrays[action + 2]) = static_cast<std::int8_t>(seat);
    to_next_row(tensors, arrays);
    --rows_left;
  }

  std::vector<Move> moves_;
  std::size_t next_move_ = 0;
  int turn_ = 1;
  Match<G> again_;
};

}  // namespace landgrab
