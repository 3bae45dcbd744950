// Tunes the weights of Back to the Code's rollout policy by self-play, and prints their file:
//
//   landgrab_training > policy.inc && mv policy.inc src/bttc/rollout_weights.inc

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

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

}  // namespace
}  // namespace landgrab::bttc

int main() {
  using namespace landgrab;
  fmt::print("// Written by `landgrab_training`. One row each for 2, 3 and 4 players.\n");
  for (int players = bttc::min_players; players <= max_seats; ++players)
    bttc::train_policy(players);
}
