#include "bots/bttc/reviewer.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

#include "bttc/position.hpp"
#include "bttc/rollout.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab::bttc {
namespace {

/// Empty for a seat that is out, or is put out in this round.
using RoundOrders = PerSeat<std::optional<Order>>;

struct RecordedRound {
  Timeline before;
  RoundOrders orders;
};

Timeline after_round(Timeline timeline, const RoundOrders& orders) {
  for (int seat = 0; seat < timeline.state().seats; ++seat) {
    if (!orders[seat] || timeline.submit(seat, *orders[seat])) timeline.eliminate(seat);
  }
  timeline.finish_round();
  return timeline;
}

/// The seat's place, where a margin of `doubt` cells counts as 73% of a place and not as a whole
/// one. The rollout policy is not the real players, so a narrow result is less sure than it seems.
double expected_place(const State& state, int seat, double doubt) {
  double place = 1;
  for (int other = 0; other < state.seats; ++other) {
    const int lead = state.players[seat].score - state.players[other].score;
    if (other != seat) place += 1 / (1 + std::exp(lead / doubt));
  }
  return place;
}

std::string_view direction_of(Cell from, Cell to) {
  if (from.x != to.x) return from.x < to.x ? "right" : "left";
  return from.y < to.y ? "down" : "up";
}

class RoundDecision final : public Decision {
 public:
  RoundDecision(const RecordedRound& round, int seat)
      : round_(round),
        before_(round.before.state()),
        seat_(seat),
        doubt_(1 + 0.06 * before_.neutral.count()) {}

  /// `plan` holds the cells that the pawn walks to after the order, before the policy takes over.
  void add(const std::optional<Order>& order, std::vector<Cell> plan = {}) {
    RoundOrders orders = round_.orders;
    orders[seat_] = order;
    const Timeline after = after_round(round_.before, orders);
    candidates_.push_back({order, after.state(), after.ending() != Ending::none, std::move(plan)});
    if (order == round_.orders[seat_]) ++played_;
  }

  int candidates() const override { return static_cast<int>(candidates_.size()); }
  int played_candidates() const override { return played_; }

  double roll_out(int index, Seed seed) const override {
    const Candidate& candidate = candidates_[index];
    if (candidate.ends_game) return -expected_place(candidate.after, seat_, doubt_);
    const Script script(candidate.after, seat_, candidate.plan);
    Rollout rollout(candidate.after, seed);
    if (script.length > 0) rollout.follow(seat_, script);
    rollout.play();
    return -expected_place(rollout.state(), seat_, doubt_);
  }

  Explanation explain(int index) const override {
    const Candidate& played = candidates_.front();
    const Candidate& better = candidates_[index];
    const auto [subject, why] = reason(played, better);
    return {why, subject, sketch(played), sketch(better)};
  }

 private:
  struct Candidate {
    std::optional<Order> order;
    State after;
    bool ends_game = false;
    std::vector<Cell> plan;
  };

  struct Reason {
    std::string subject;
    std::string why;
  };

  Cell pawn_in(const State& state) const { return state.players[seat_].pawn; }
  int gain(const Candidate& candidate, int seat) const {
    return candidate.after.players[seat].score - before_.players[seat].score;
  }

  /// What all the opponents gain in the round.
  int rival_gain(const Candidate& candidate) const {
    int cells = 0;
    for (int seat = 0; seat < before_.seats; ++seat) {
      if (seat != seat_) cells += gain(candidate, seat);
    }
    return cells;
  }

  int distance_to_rival(const State& state) const {
    int least = width + height;
    for (int seat = 0; seat < state.seats; ++seat) {
      if (seat == seat_ || !state.players[seat].alive) continue;
      least = std::min(least, distance(pawn_in(state), state.players[seat].pawn));
    }
    return least;
  }

  std::string step_text(const Candidate& candidate) const {
    const Cell from = pawn_in(before_);
    const Cell to = step_towards(from, candidate.order->target);
    if (from == to) return fmt::format("stay on ({}, {})", to.x, to.y);
    return fmt::format("step {} to ({}, {})", direction_of(from, to), to.x, to.y);
  }

  OrderSketch sketch(const Candidate& candidate) const {
    if (!candidate.order) return {"no order"};
    OrderSketch::Path path;
    for (const Cell cell : {pawn_in(before_), pawn_in(candidate.after)}) {
      path.push_back({cell.x + 0.5, cell.y + 0.5});
    }
    return {candidate.order->goes_back ? to_text(*candidate.order) : step_text(candidate), {path}};
  }

  Reason reason(const Candidate& played, const Candidate& better) const {
    if (!played.order) return {"order", "it gave no legal order"};
    if (played.order->goes_back) {
      return {"BACK", fmt::format("{} undid {} of its own, and {} of its opponents'",
                                  to_text(*played.order), counted(-gain(played, seat_), "cell"),
                                  -rival_gain(played))};
    }
    if (better.order->goes_back) {
      return {"unused BACK",
              fmt::format("it never used its BACK, which here would have undone {} of its "
                          "opponents' and {} of its own",
                          counted(-rival_gain(better), "cell"), -gain(better, seat_))};
    }
    if (gain(better, seat_) > gain(played, seat_) + 1) {
      return {"open loop", fmt::format("it left a loop open that one step would have closed for {}",
                                       counted(gain(better, seat_), "cell"))};
    }
    if (rival_gain(played) > rival_gain(better) + 1) {
      return {"opponent's fill",
              fmt::format("it let an opponent take {} that one step would have saved",
                          counted(rival_gain(played) - rival_gain(better), "cell"))};
    }
    if (gain(played, seat_) > 1) {
      return {"early fill", fmt::format("it closed its loop too early, for {}",
                                        counted(gain(played, seat_), "cell"))};
    }
    if (pawn_in(played.after) == pawn_in(before_)) return {"standing", "it stood still"};
    const std::string went =
        fmt::format("it went {}", direction_of(pawn_in(before_), pawn_in(played.after)));
    if (gain(played, seat_) < gain(better, seat_)) {
      return {"owned cell", went + " and took no cell, with a free one beside it"};
    }
    return {"direction", went + compare_prospects(played, better)};
  }

  /// Says whether rollouts after the played step lose by a loop of the seat's or of an opponent's.
  std::string compare_prospects(const Candidate& played, const Candidate& better) const {
    constexpr int rounds = 20;
    constexpr int samples = 200;
    const auto mean_gains = [&](const Candidate& candidate) {
      std::array<double, 2> own_and_rival{};
      for (int sample = 0; sample < samples; ++sample) {
        Rollout rollout(candidate.after, sample);
        rollout.play(rounds);
        const Candidate later{{}, rollout.state()};
        own_and_rival[0] += gain(later, seat_) / double{samples};
        own_and_rival[1] += rival_gain(later) / double{samples};
      }
      return own_and_rival;
    };
    const auto [own, rival] = mean_gains(played);
    const auto [better_own, better_rival] = mean_gains(better);
    if (std::max(better_own - own, rival - better_rival) < 2) {
      return distance_to_rival(played.after) > distance_to_rival(better.after)
                 ? ", away from the nearest opponent, which leaves it less of the free ground"
                 : ", which leaves it less of the free ground";
    }
    if (better_own - own > rival - better_rival) {
      return fmt::format(", off its best loop: about {:.0f} cells fewer within {} rounds",
                         better_own - own, rounds);
    }
    return fmt::format(
        ", and left a loop unspoilt: opponents take about {:.0f} cells more within "
        "{} rounds",
        rival - better_rival, rounds);
  }

  const RecordedRound& round_;
  const State& before_;
  int seat_;
  double doubt_;
  std::vector<Candidate> candidates_;
  int played_ = 0;
};

class RoundsUnderReview final : public GameUnderReview {
 public:
  explicit RoundsUnderReview(int seat) : seat_(seat) {}

  void add(const Playback& playback, const Json& record) override {
    if (rounds_.empty()) {
      rounds_.push_back({History::from_json(playback.position()).timeline()});
      return;
    }
    RecordedRound& round = rounds_.back();
    for (int seat = 0; const Json& entry : member(record, "orders")) {
      std::string_view text = entry.is_null() ? std::string_view() : as_text(entry, "an order");
      round.orders[seat++] = take_order(text);
    }
    const bool was_over = round.before.ending() != Ending::none;
    Timeline after = was_over ? round.before : after_round(round.before, round.orders);
    if (was_over || after.state().board() != as_text(member(record, "board"), "the board")) {
      throw InputError("the replay is damaged: turn {} does not follow from its orders",
                       rounds_.size());
    }
    rounds_.push_back({std::move(after)});
  }

  std::unique_ptr<Decision> decision(int turn, bool /*failed*/) const override {
    const RecordedRound& round = rounds_[turn - 1];
    const State& state = round.before.state();
    const std::optional<Order>& played = round.orders[seat_];
    const bool steps = played && !played->goes_back;
    // An opponent's BACK discards every step of the round.
    if (steps && rewinds(turn)) return nullptr;

    auto decision = std::make_unique<RoundDecision>(round, seat_);
    decision->add(played);
    if (std::vector<Cell> plan = plan_after(turn); !plan.empty()) {
      decision->add(played, std::move(plan));
    }
    const Cell pawn = state.players[seat_].pawn;
    for (const Cell way : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
      const Cell next{pawn.x + way.x, pawn.y + way.y};
      if (!on_grid(next) || (steps && next == step_towards(pawn, played->target))) continue;
      decision->add(Order::towards(next));
    }
    if (turn == turn_for_unused_back()) decision->add(Order::back(max_rewind));
    return decision;
  }

 private:
  const State& state_after(int turn) const { return rounds_[turn].before.state(); }
  bool rewinds(int turn) const { return state_after(turn).round <= state_after(turn - 1).round; }
  int gain_in(int turn, int seat) const {
    return state_after(turn).players[seat].score - state_after(turn - 1).players[seat].score;
  }

  /// The way that the pawn really went after `turn`, up to its next fill. The policy might not find
  /// the loop that a step was part of, and the step would then be blamed.
  std::vector<Cell> plan_after(int turn) const {
    constexpr int longest = 40;
    std::vector<Cell> plan;
    for (int next = turn + 1; next < std::ssize(rounds_) && next <= turn + longest; ++next) {
      if (rewinds(next) || !state_after(next).players[seat_].alive) break;
      plan.push_back(state_after(next).players[seat_].pawn);
      if (gain_in(next, seat_) > 1) break;
    }
    return plan;
  }

  /// Keeping a BACK costs nothing while it can still be used, and rollouts cannot value that. So a
  /// BACK is tried only for a seat that never used its own, just after the opponents' largest fill.
  int turn_for_unused_back() const {
    constexpr int least_fill = 20;
    const int turns = static_cast<int>(rounds_.size()) - 1;
    if (!state_after(turns).players[seat_].can_go_back) return 0;
    int best_turn = 0;
    int most = least_fill;
    for (int turn = 1; turn < turns; ++turn) {
      for (int seat = 0; seat < state_after(turn).seats; ++seat) {
        if (seat == seat_ || gain_in(turn, seat) <= most) continue;
        most = gain_in(turn, seat);
        best_turn = turn + 1;
      }
    }
    return best_turn;
  }

  int seat_;
  /// Element t - 1 is turn t. The last element is the board after the last turn.
  std::vector<RecordedRound> rounds_;
};

}  // namespace

const Reviewer& reviewer() {
  static const Reviewer reviewer{"places", 0.005, 160,
                                 [](const ReviewScope& scope) -> std::unique_ptr<GameUnderReview> {
                                   return std::make_unique<RoundsUnderReview>(scope.seat);
                                 }};
  return reviewer;
}

}  // namespace landgrab::bttc
