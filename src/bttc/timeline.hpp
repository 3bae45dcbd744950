#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bttc/order.hpp"
#include "bttc/state.hpp"

namespace landgrab::bttc {

enum class Ending { none, ranking_settled, inactivity, all_out, round_limit };

/// Empty for Ending::none.
inline std::string_view name_of(Ending ending) {
  static constexpr std::array<std::string_view, 5> names{"", "ranking_settled", "inactivity",
                                                         "all_out", "round_limit"};
  return names[static_cast<std::size_t>(ending)];
}

/// A whole game: the present state, the past that BACK returns to, and the endings.
/// A round is `submit` or `eliminate` for each living seat, then `finish_round`.
class Timeline {
 public:
  explicit Timeline(std::span<const Cell> starts);
  /// From a board with no past, so BACK returns no further than to it. Throws InputError if a game
  /// cannot hold it.
  explicit Timeline(const State& state);

  /// Returns the rule that the order breaks, if any, and then does nothing. A BACK is spent at
  /// once, so later seats see that.
  std::optional<std::string> submit(int seat, const Order& order) {
    if (order.goes_back || !on_grid(order.target)) return submit_unusual(seat, order);
    targets_[seat] = order.target;
    return std::nullopt;
  }

  /// What `submit` would return.
  std::optional<std::string> foul_in(int seat, const Order& order) const;

  void eliminate(int seat) { state_.players[seat].alive = false; }

  void finish_round();

  const State& state() const { return state_; }
  Ending ending() const { return ending_; }

 private:
  /// A player at the start of a past round. It is small, so that a batch of games stays in cache.
  struct Footprint {
    std::int8_t x = 0;
    std::int8_t y = 0;
    std::int16_t score = 0;
  };
  using Moment = PerSeat<Footprint>;

  /// The neutral cells at the first round, or after a fill. In between, the pawns tell which were
  /// taken; and cells never change hands, so the neutral ones tell the rest.
  struct Landmark {
    int round = 0;
    Bitboard neutral;
  };

  std::optional<std::string> submit_unusual(int seat, const Order& order);
  void begin();
  void remember_players();
  /// Returns whether any pawn moved.
  bool step();
  void rewind_to(int round);
  bool ranking_is_settled() const;
  Ending find_ending() const;

  State state_;
  /// Element r - 1 is round r, up to and including the present one.
  std::vector<Moment> moments_;
  std::vector<Landmark> landmarks_;
  PerSeat<Cell> targets_{};
  int first_round_ = 1;
  int rewind_ = 0;
  /// Starts one short, because the contest allowed 26 still rounds at the start and 25 later.
  int still_rounds_ = -1;
  bool settled_ = false;
  Ending ending_ = Ending::none;
};

}  // namespace landgrab::bttc
