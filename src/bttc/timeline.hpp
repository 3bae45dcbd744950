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
  /// Starts from a board with no past, so a BACK returns to that board at the earliest. Throws
  /// InputError if the board cannot occur in a game.
  explicit Timeline(const State& state);
  /// Starts from the last of `rounds`, which are consecutive and have passed `State::check`. A BACK
  /// returns to the first of them at the earliest. `still_rounds` have passed without activity.
  Timeline(std::span<const State> rounds, int still_rounds);

  /// If the order breaks a rule, returns that rule and ignores the order. A BACK counts as spent at
  /// once, which later seats see in the same round.
  std::optional<std::string> submit(int seat, const Order& order) {
    if (order.goes_back || !on_grid(order.target)) return submit_unusual(seat, order);
    targets_[seat] = order.target;
    return std::nullopt;
  }

  /// What `submit` would return.
  std::optional<std::string> foul_in(int seat, const Order& order) const;

  void eliminate(int seat) { state_.players[seat].alive = false; }

  void finish_round();

  /// Keeps a settled ranking from ending the game while there are cells left to win.
  void play_on(bool wanted) { plays_on_ = wanted; }
  bool plays_on() const { return plays_on_; }

  const State& state() const { return state_; }
  Ending ending() const { return ending_; }

 private:
  /// A player at the start of a past round. It is small, so that a batch of games stays in cache.
  struct PastPlayer {
    std::int8_t x = 0;
    std::int8_t y = 0;
    std::int16_t score = 0;
  };
  using PastRound = PerSeat<PastPlayer>;

  /// The neutral cells at the first round, or after a fill. Between checkpoints, cells are taken
  /// only where the pawns stand. Cells never change hands, so a past board is the present one less
  /// the cells that were neutral then.
  struct Checkpoint {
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
  std::vector<PastRound> past_rounds_;
  std::vector<Checkpoint> checkpoints_;
  PerSeat<Cell> targets_{};
  int first_round_ = 1;
  int rewind_ = 0;
  /// Starts one short, because the contest allowed 26 still rounds at the start and 25 later.
  int still_rounds_ = -1;
  bool settled_ = false;
  bool plays_on_ = false;
  Ending ending_ = Ending::none;
};

}  // namespace landgrab::bttc
