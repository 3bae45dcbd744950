// Trains the weights of Back to the Code's rollout policy and of the grandmaster's value model, by
// self-play. Each command prints one of the two files of weights:
//
//   landgrab_training policy > src/bttc/rollout_weights.inc
//   landgrab_training value > src/bots/bttc/grandmaster/value_weights.inc
//
// The value model is fitted to the policy that was compiled in, so rebuild between the two.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "bots/bttc/grandmaster/value.hpp"
#include "bttc/rollout.hpp"
#include "bttc/start.hpp"
#include "stats/spsa.hpp"

namespace landgrab::bttc {
namespace {

struct Range {
  float PolicyWeights::*weight;
  double low;
  double high;
};

/// In the order of PolicyWeights' members, which is the order in which they are printed.
constexpr std::array<Range, 13> ranges{{{&PolicyWeights::overhead, 1, 80},
                                        {&PolicyWeights::pace, 0, 1.6},
                                        {&PolicyWeights::hostility, 0, 1.5},
                                        {&PolicyWeights::reaction, 2, 60},
                                        {&PolicyWeights::size, 4, 30},
                                        {&PolicyWeights::snap, 0, 1},
                                        {&PolicyWeights::approach, -0.5, 1.5},
                                        {&PolicyWeights::spite, 0, 1.5},
                                        {&PolicyWeights::loyalty, 0.6, 2},
                                        {&PolicyWeights::straight, -1, 2},
                                        {&PolicyWeights::dead_end, -2, 2},
                                        {&PolicyWeights::corridor, -2, 2},
                                        {&PolicyWeights::edge, -2, 2}}};

PolicyWeights weights_at(const Spsa::Point& point) {
  PolicyWeights weights;
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    weights.*ranges[index].weight = static_cast<float>(point[index]);
  }
  return weights;
}

Rollout new_game(int players, Random& random) {
  const State start = State::opening(draw_starts(StartMode::symmetric, players, random));
  return {start, static_cast<Seed>(random.next())};
}

/// The mean score of the seats that play `plus`, less that of the seats that play `minus`.
double play_probe(int players, const PolicyWeights& plus, const PolicyWeights& minus,
                  Random& random) {
  Rollout game = new_game(players, random);
  const int first = random.below(2);
  const auto side_of = [&](int seat) { return (seat + first) % 2; };
  for (int seat = 0; seat < players; ++seat) game.set_weights(seat, side_of(seat) ? minus : plus);
  game.play();
  std::array<double, 2> cells{};
  std::array<double, 2> seats{};
  for (int seat = 0; seat < players; ++seat) {
    cells[side_of(seat)] += game.state().players[seat].score;
    ++seats[side_of(seat)];
  }
  return cells[0] / seats[0] - cells[1] / seats[1];
}

void train_policy(int players) {
  constexpr int steps = 200;
  constexpr int probes_in_a_step = 200;
  std::vector<Dimension> dimensions;
  dimensions.reserve(ranges.size());
  for (const auto& [weight, low, high] : ranges) {
    dimensions.push_back({low, high, PolicyWeights{}.*weight});
  }
  Spsa search(dimensions, players);
  Random random(players);
  for (int step = 0; step < steps; ++step) {
    std::vector<double> differences;
    for (const auto& [plus, minus] : search.ask(probes_in_a_step)) {
      differences.push_back(play_probe(players, weights_at(plus), weights_at(minus), random));
    }
    search.tell(differences);
  }
  fmt::print("{{{:.3f}F}},\n", fmt::join(search.best(), "F, "));
}

/// One step of stochastic gradient descent on the cross-entropy of the winner.
void learn(ValueModel& model, const Rollout& position, int winner, float rate) {
  const State& state = position.state();
  const int open = state.neutral.count();
  const auto features = ValueModel::features_of(position);
  const PerSeat<float> scores = model.predict_scores(state, features);
  const float temperature = model.temperature(open);
  const PerSeat<float> chances = win_chances(scores, state.seats, temperature);
  for (int seat = 0; seat < state.seats; ++seat) {
    const float error = rate * (chances[seat] - (seat == winner ? 1.0F : 0.0F)) / temperature;
    for (std::size_t index = 0; index < model.weights.size(); ++index) {
      model.weights[index] -= error * features[seat][index];
    }
    const float by_temperature = error * scores[seat] / temperature;
    model.spread += by_temperature * std::sqrt(static_cast<float>(open));
    // Scaled down, because `open` is so much larger than its root.
    model.drift += by_temperature * static_cast<float>(open) / 400;
  }
  model.spread = std::max(model.spread, 0.0F);
  model.drift = std::max(model.drift, 0.0F);
}

void train_value(int players) {
  constexpr int games = 15'000;
  constexpr int rounds_between_samples = 20;
  ValueModel model;
  Random random(players);
  for (int played = 0; played < games; ++played) {
    Rollout game = new_game(players, random);
    std::vector<Rollout> positions;
    for (game.play(random.between(20, 40)); !game.over(); game.play(rounds_between_samples)) {
      positions.push_back(game);
    }
    const auto& seats = game.state().players;
    const auto winner = std::ranges::max_element(seats, {}, &Player::score) - seats.begin();
    const float rate = 0.002F * static_cast<float>(games - played) / games;
    for (const Rollout& position : positions)
      learn(model, position, static_cast<int>(winner), rate);
  }
  fmt::print("{{{{{:.3f}F}}, {:.3f}F, {:.4f}F}},\n", fmt::join(model.weights, "F, "), model.spread,
             model.drift);
}

}  // namespace
}  // namespace landgrab::bttc

int main(int count, char** arguments) {
  using namespace landgrab;
  const std::string_view what = count == 2 ? arguments[1] : "";
  if (what != "policy" && what != "value") {
    fmt::print(stderr, "usage: landgrab_training policy|value\n");
    return 2;
  }
  fmt::print("// Written by `landgrab_training {}`. One row each for 2, 3 and 4 players.\n", what);
  for (int players = bttc::min_players; players <= max_seats; ++players) {
    what == "policy" ? bttc::train_policy(players) : bttc::train_value(players);
  }
}
