// Self-play of Back to the Code. One search a round serves every seat that learns, and what it
// finds becomes the targets for the network. Only the opponents go BACK.

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "../bindings.hpp"
#include "bots/bttc/grandmaster/search.hpp"
#include "bttc/protocol.hpp"
#include "catalog/catalog.hpp"
#include "match/match.hpp"
#include "search/weights_file.hpp"

namespace landgrab::bttc {
namespace {

/// One seat in one position. Keep it as LESSON is in expert_iteration.py.
struct Lesson {
  NetworkInput input;
  Policy policy;
  float chance;
  /// In hundreds, as the network gives them.
  float cells;
  int legal;
};

/// A value's target is a mean of the later searches' values and the result, in which each round
/// counts this much beside the one before.
constexpr float trace_decay = 0.95F;
/// Each prior is raised to this power at the root, so that the policy never stops exploring.
constexpr float prior_power = 0.85F;
/// Once a seat has this chance, the rounds teach little, so the share that is searched falls by
/// this factor.
constexpr float decided_chance = 0.9F;
constexpr double decided_share = 0.12;

struct SearchedRound {
  State state;
  bool is_lesson = true;
  PerSeat<Policy> policies{};
  PerSeat<Worth> worth{};
};

/// The policy that PUCT's visits tend to (Grill et al., 2020), which is much less noisy than a few
/// visits are. An action's chance is its prior over the gap between its mean and a ceiling.
Policy improved_policy(const Search::Choice& choice, float mean) {
  float visits = 1;
  for (const float each : choice.visits) visits += each;
  const float weight = 0.1F / std::sqrt(visits);
  Policy means{};
  float low = -1e9F;
  for (int action = 0; action < step_count; ++action) {
    means[action] = (choice.utilities[action] + mean) / (choice.visits[action] + 1);
    if (choice.priors[action] > 0) low = std::max(low, means[action]);
  }
  Policy policy{};
  float high = low + weight;
  for (int halving = 0; halving < 20; ++halving) {
    const float ceiling = (low + high) / 2;
    float total = 0;
    for (int action = 0; action < step_count; ++action) {
      if (choice.priors[action] == 0) continue;
      policy[action] = weight * choice.priors[action] / std::max(ceiling - means[action], 1e-7F);
      total += policy[action];
    }
    (total > 1 ? low : high) = ceiling;
  }
  normalise(policy);
  return policy;
}

/// A bit for each seat that has no BOT string, and so learns.
int learners_in(const Fixture& fixture) {
  int learners = 0;
  for (int seat = 0; seat < std::ssize(fixture.bots); ++seat)
    learners |= fixture.bots[seat].empty() ? 1 << seat : 0;
  if ((learners & 1) == 0) throw InputError("seat 0 must learn");
  return learners;
}

Players<BackToTheCode> opponents_in(const Fixture& fixture) {
  const auto& game = known_game<BackToTheCode>();
  game.check_player_count(fixture.bots.size());
  Players<BackToTheCode> players(fixture.bots.size());
  for (int seat = 0; seat < std::ssize(players); ++seat) {
    if (!fixture.bots[seat].empty()) players[seat] = game.player(fixture, seat);
  }
  return players;
}

State mirrored(const State& state) {
  const auto flip = [](Bitboard& cells) {
    for (Row& row : cells.rows) {
      Row reversed = 0;
      for (; row != 0; row &= row - 1) reversed |= Row{1} << (width - 1 - std::countr_zero(row));
      row = reversed;
    }
  };
  State mirror = state;
  flip(mirror.neutral);
  for (Bitboard& cells : mirror.owned) flip(cells);
  for (Player& player : mirror.players) player.pawn.x = width - 1 - player.pawn.x;
  return mirror;
}

class SelfPlayGame {
 public:
  SelfPlayGame(const Network& network, const Fixture& fixture)
      : random_(fixture.seat_seed(0)),
        learners_(learners_in(fixture)),
        match_(fixture, opponents_in(fixture)),
        search_(network, static_cast<Seed>(random_.next()), learners_) {}

  /// The search rates `positions` in the share `searched` of the rounds, and the policy plays the
  /// others. Returns how an opponent failed, if one did.
  std::string play(int positions, double searched) {
    match_.start();
    while (!match_.is_over() && !is_finished(state())) {
      search_round(positions, searched);
      for (int seat = match_.play_turn(); seat != nobody; seat = match_.play_turn())
        match_.give_order(Order::towards(target_of(seat)));
    }
    match_.finish();
    const PlayerResult* failed = match_.first_failure();
    return failed != nullptr ? failed->bot + ": " + failed->detail : "";
  }

  /// The network shares its weights among turns but not among mirror images, so it is shown both.
  std::vector<Lesson> lessons() const {
    std::vector<Lesson> all;
    all.reserve(2 * max_seats * rounds_.size());
    PerSeat<Worth> returns = final_worth(state());
    for (auto index = std::ssize(rounds_); index-- > 0;) {
      SearchedRound round = rounds_[index];
      for (int seat = 0; seat < state().seats; ++seat) {
        Worth& own = returns[seat];
        own.chance = std::lerp(round.worth[seat].chance, own.chance, trace_decay);
        own.lead = std::lerp(round.worth[seat].lead, own.lead, trace_decay);
      }
      if (!round.is_lesson) continue;
      round.worth = returns;
      add_lessons(round, all);
      round.state = mirrored(round.state);
      for (Policy& policy : round.policies) std::swap(policy[0], policy[2]);
      add_lessons(round, all);
    }
    return all;
  }

 private:
  const State& state() const { return match_.referee().state(); }

  void search_round(int positions, double share) {
    search_.move_to(state());
    SearchedRound& round = rounds_.emplace_back(SearchedRound{state()});
    for (int seat = 0; seat < state().seats; ++seat) {
      if (search_.worth(seat).chance > decided_chance) share *= decided_share;
      Policy& priors = search_.root(seat).priors;
      for (float& prior : priors) prior = std::pow(prior, prior_power);
      normalise(priors);
    }
    round.is_lesson = random_.chance(share);
    if (round.is_lesson) search_.run(positions * state().seats, [] { return false; });

    for (int seat = 0; seat < state().seats; ++seat) {
      round.worth[seat] = search_.worth(seat);
      if (!round.is_lesson) continue;
      round.policies[seat] = improved_policy(search_.root(seat), round.worth[seat].utility);
    }
  }

  Cell target_of(int seat) {
    // Squares keep the play strong, and still vary it.
    const Search::Choice& choice = search_.root(seat);
    Policy chances = rounds_.back().is_lesson ? choice.visits : choice.priors;
    for (float& chance : chances) chance *= chance;
    normalise(chances);
    return after_action(state().players[seat].pawn, pick(chances, random_.fraction()));
  }

  void add_lessons(const SearchedRound& round, std::vector<Lesson>& all) const {
    const Board board(round.state);
    PerSeat<Prospects> prospects;
    for (int seat = 0; seat < round.state.seats; ++seat) prospects[seat] = Prospects(board, seat);
    for (int seat = 0; seat < round.state.seats; ++seat) {
      if ((learners_ >> seat & 1) == 0) continue;
      Lesson& lesson = all.emplace_back();
      write_inputs(board, prospects, seat, lesson.input);
      lesson.policy = round.policies[seat];
      lesson.chance = round.worth[seat].chance;
      lesson.cells = (round.worth[seat].lead - lead_of(round.state, seat)) / 100;
      lesson.legal = legal_actions(round.state, seat);
    }
  }

  Random random_;
  int learners_;
  Match<BackToTheCode> match_;
  Search search_;
  std::vector<SearchedRound> rounds_;
};

/// Returns the lessons' bytes, and how an opponent failed.
pybind11::tuple play_for_lessons(const std::string& weights, const Fixture& fixture, int positions,
                                 double searched) {
  std::vector<Lesson> lessons;
  std::string failure;
  {
    const pybind11::gil_scoped_release no_gil;
    const auto network = parse_weights(weights, "bttc");
    SelfPlayGame game(*network, fixture);
    failure = game.play(positions, searched);
    lessons = game.lessons();
  }
  return pybind11::make_tuple(pybind11::bytes(reinterpret_cast<const char*>(lessons.data()),
                                              lessons.size() * sizeof(Lesson)),
                              pybind11::bytes(failure));
}

void bind_bttc_training(pybind11::module_& module) { module.def("play_bttc", play_for_lessons); }

const python::Binding bttc_training_binding("train", bind_bttc_training);

}  // namespace
}  // namespace landgrab::bttc
