// Self-play of Back to the Code, without BACK. One search a round serves every seat that learns,
// and what it finds becomes the targets for the network.

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <vector>

#include "bots/bttc/elbow.hpp"
#include "bots/bttc/grandmaster/search.hpp"
#include "bots/bttc/rectangle.hpp"
#include "bttc/start.hpp"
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

struct SearchedRound {
  State state;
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

State draw_opening(Random& random) {
  const int players = random.between(min_players, max_seats);
  const double mode = random.fraction();
  State state = State::opening(draw_starts(mode < 0.03   ? StartMode::same
                                           : mode < 0.25 ? StartMode::random
                                                         : StartMode::symmetric,
                                           players, random));
  for (Player& player : state.players) player.can_go_back = false;
  return state;
}

/// Most of the contest's bots walked around large rectangles and spoiled little.
std::unique_ptr<Bot<BackToTheCode>> draw_script(int players, Random& random) {
  const bool is_elbow = players > 2 && random.chance(0.2);
  const BotRecipe<BackToTheCode> recipe = is_elbow ? elbow_bot() : rectangle_bot();
  Settings settings(recipe.info.parameters);
  if (!is_elbow)
    settings.set("overhead_" + std::to_string(players), std::to_string(random.between(1, 30)));
  return recipe.make(settings, static_cast<Seed>(random.next()));
}

State mirrored(const State& state) {
  std::string cells = state.board();
  for (auto row = cells.begin(); row != cells.end(); row += width) std::reverse(row, row + width);
  State mirror = state;
  mirror.set_board(cells);
  for (Player& player : mirror.players) player.pawn.x = width - 1 - player.pawn.x;
  return mirror;
}

class SelfPlayGame {
 public:
  SelfPlayGame(const Network& network, Seed seed)
      : random_(seed), state_(draw_opening(random_)), search_(network, seed, draw_scripts()) {}

  void play(int positions) {
    while (!is_finished(state_)) {
      search_.move_to(state_);
      for (int seat = 0; seat < state_.seats; ++seat) {
        Policy& priors = search_.root(seat).priors;
        for (float& prior : priors) prior = std::pow(prior, prior_power);
        normalise(priors);
      }
      search_.run(positions * state_.seats, [] { return false; });

      SearchedRound& round = rounds_.emplace_back(SearchedRound{state_});
      PerSeat<Cell> targets{};
      for (int seat = 0; seat < state_.seats; ++seat) {
        round.worth[seat] = search_.worth(seat);
        round.policies[seat] = improved_policy(search_.root(seat), round.worth[seat].utility);
        targets[seat] = target_of(seat);
      }
      state_.step(targets);
    }
  }

  /// The network shares its weights among turns but not among mirror images, so it is shown both.
  Lesson* write_lessons(Lesson* next) const {
    PerSeat<Worth> returns = final_worth(state_);
    for (auto index = std::ssize(rounds_); index-- > 0;) {
      SearchedRound round = rounds_[index];
      for (int seat = 0; seat < state_.seats; ++seat) {
        Worth& own = returns[seat];
        own.chance = std::lerp(round.worth[seat].chance, own.chance, trace_decay);
        own.lead = std::lerp(round.worth[seat].lead, own.lead, trace_decay);
      }
      round.worth = returns;
      next = write_round(round, next);
      round.state = mirrored(round.state);
      for (Policy& policy : round.policies) std::swap(policy[0], policy[2]);
      next = write_round(round, next);
    }
    return next;
  }

 private:
  /// Returns a bit for each seat that has none, and so learns.
  int draw_scripts() {
    const bool has_scripts = random_.chance(state_.seats == 2 ? 0.1 : 0.6);
    int learners = 1;
    for (int seat = 1; seat < state_.seats; ++seat) {
      if (has_scripts && random_.chance(0.75)) {
        scripts_[seat] = draw_script(state_.seats, random_);
      } else {
        learners |= 1 << seat;
      }
    }
    return learners;
  }

  Cell target_of(int seat) {
    if (scripts_[seat]) {
      Order order;
      Notes notes;
      scripts_[seat]->act(view_of(state_, seat), order, notes);
      return order.target;
    }
    // Squares keep the play strong, and still vary it.
    Policy chances = search_.root(seat).visits;
    for (float& chance : chances) chance *= chance;
    normalise(chances);
    return after_action(state_.players[seat].pawn, pick(chances, random_.fraction()));
  }

  Lesson* write_round(const SearchedRound& round, Lesson* next) const {
    const Board board(round.state);
    PerSeat<Prospects> prospects;
    for (int seat = 0; seat < state_.seats; ++seat) prospects[seat] = Prospects(board, seat);
    for (int seat = 0; seat < state_.seats; ++seat) {
      if (scripts_[seat]) continue;
      write_inputs(board, prospects, seat, next->input);
      next->policy = round.policies[seat];
      next->chance = round.worth[seat].chance;
      next->cells = (round.worth[seat].lead - lead_of(round.state, seat)) / 100;
      next->legal = legal_actions(round.state, seat);
      ++next;
    }
    return next;
  }

  Random random_;
  State state_;
  PerSeat<std::unique_ptr<Bot<BackToTheCode>>> scripts_;
  Search search_;
  std::vector<SearchedRound> rounds_;
};

}  // namespace

/// Plays a game in which the search rates `positions` in each round. `lessons` must have room for
/// 2,000. Returns how many it wrote.
extern "C" int play_bttc(const char* weights, Seed seed, int positions, void* lessons) {
  const auto network = parse_weights(weights, "bttc");
  SelfPlayGame game(*network, seed);
  game.play(positions);
  auto* const first = static_cast<Lesson*>(lessons);
  return static_cast<int>(game.write_lessons(first) - first);
}

/// Only the network, for benchmark.py. Returns the sum of one of its outputs.
extern "C" float evaluate_bttc(const char* weights, const void* lessons, int count) {
  const auto network = parse_weights(weights, "bttc");
  float sum = 0;
  for (const Lesson& lesson : std::span(static_cast<const Lesson*>(lessons), count))
    sum += pooled(network->evaluate(lesson.input), 3);
  return sum;
}

}  // namespace landgrab::bttc
