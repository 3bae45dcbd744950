// Back to the Code. Two to four pawns walk a 35 x 20 grid, and take the neutral cells they stand on
// or surround. Once a game, each player may turn time back by up to 25 rounds. Most cells wins.

#pragma once

#include "bttc/timeline.hpp"
#include "core/game.hpp"
#include "core/recorded_seat.hpp"

namespace landgrab::bttc {

/// What a player sees: exactly what the contest's protocol tells, so that a built-in bot plays the
/// same inside the program and as a process. The player itself is always seat 0.
struct View {
  State state;

  const Player& me() const { return state.players[0]; }
};

/// `state` as `seat` sees it: it swaps numbers with seat 0, and players that are out have no pawn.
View view_of(const State& state, int seat);

class Referee final : public PublicState {
 public:
  Referee(const Settings& options, int players, Seed seed);
  /// Throws InputError if the position is invalid, is over, or has another number of players.
  void start_from(const Json& position);

  static constexpr std::array<std::string_view, 2> clock_options{"turn-ms", "first-turn-ms"};
  /// Gives one seat the clock of other options than the game's.
  void set_clock(int seat, const Settings& options);

  std::string_view ending() const { return name_of(timeline_.ending()); }
  void begin_turn() {
    ++turns_;
    round_ = timeline_.state().round;
    ordered_ = {};
  }
  bool awaits(int seat) const { return timeline_.state().players[seat].alive; }
  View view(int seat) const { return view_of(timeline_.state(), seat); }
  Duration time_limit(int seat) const {
    return (turns_ == 1 ? first_turn_limits_ : turn_limits_)[seat];
  }
  std::optional<std::string> submit(int seat, const Order& order, Duration /*spent*/) {
    auto foul = timeline_.submit(seat, order);
    orders_[seat] = order;
    ordered_[seat] = !foul;
    return foul;
  }
  void retire(int seat) { timeline_.eliminate(seat); }
  void end_turn() { timeline_.finish_round(); }
  /// Views hold no history, as in the contest: a bot remembers what it has seen.
  void keep_history() {}

  const State& state() const { return timeline_.state(); }
  const Timeline& timeline() const { return timeline_; }
  Json record() const override;
  Frame board() const override;
  PerSeat<Score> scores() const override {
    PerSeat<Score> scores{};
    for (int seat = 0; seat < max_seats; ++seat) scores[seat] = state().players[seat].score;
    return scores;
  }

 private:
  Timeline timeline_;
  PerSeat<Duration> first_turn_limits_{};
  PerSeat<Duration> turn_limits_{};
  int turns_ = 0;
  /// The round being played, or just played, and its orders.
  int round_ = 0;
  PerSeat<Order> orders_;
  PerSeat<bool> ordered_{};
  /// The position that the game started from, if any, for the replay's header.
  std::shared_ptr<const Json> position_;
};

// In protocol.hpp.
class RefereeSide;
class BotSide;

struct BackToTheCode {
  using Referee = bttc::Referee;
  using RefereeSide = bttc::RefereeSide;
  using BotSide = bttc::BotSide;
  using View = bttc::View;
  using Order = bttc::Order;

  static constexpr bool simultaneous = false;

  static const GameInfo& info();
  static std::unique_ptr<Simulation> simulation(const Json& header);
  static std::unique_ptr<Playback> playback(const Settings& options, int players);
  static std::unique_ptr<RecordedSeat> recorded_seat(const Settings& options, int players, int seat,
                                                     const Json& header);
};

}  // namespace landgrab::bttc
