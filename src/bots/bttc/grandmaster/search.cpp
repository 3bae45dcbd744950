#include "bots/bttc/grandmaster/search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "search/network.hpp"

namespace landgrab::bttc {
namespace {

int likeliest(const Policy& chances) {
  return static_cast<int>(std::max_element(chances.begin(), chances.end()) - chances.begin());
}

void play_round(Board& board, const PerSeat<int>& actions) {
  PerSeat<Cell> targets{};
  for (int seat = 0; seat < board.state.seats; ++seat)
    targets[seat] = after_action(board.state.players[seat].pawn, actions[seat]);
  const Bitboard was_neutral = board.state.neutral;
  board.state.step(targets);
  board.update_columns(was_neutral);
}

// Every seat's estimates have a say, since their errors partly cancel.
float utility_of(const State& state, const PerSeat<Evaluation>& evaluations) {
  const auto rivals = static_cast<float>(state.seats - 1);
  int cells = 0;
  for (int seat = 0; seat < state.seats; ++seat) cells += state.players[seat].score;
  // The expected final lead over the others' mean.
  const auto lead_of = [&](int seat) {
    const int ahead = state.seats * state.players[seat].score - cells;
    return static_cast<float>(ahead) / rivals + evaluations[seat].cells;
  };
  float chances = evaluations[0].chance + 1e-6F;
  float margin = area;
  for (int seat = 1; seat < state.seats; ++seat) {
    chances += evaluations[seat].chance;
    margin = std::min(margin, (lead_of(0) - lead_of(seat)) * rivals / (rivals + 1));
  }
  std::array<float, 2> chance_by_margin{margin / 20, 0};
  softmax(chance_by_margin, 3);
  return 0.6F * evaluations[0].chance / chances + 0.4F * chance_by_margin[0] +
         0.002F * (lead_of(0) + margin);
}

}  // namespace

Search::Search(const Network& network, const State& state, PerSeat<Path> repeats, Seed seed)
    : network_(network),
      root_(state),
      repeats_(std::move(repeats)),
      seed_(seed),
      nodes_{evaluate(root_)} {}

Search::Node Search::evaluate(const Board& board, int unknown) const {
  const State& state = board.state;
  Node node;
  node.is_over = state.round > last_round(state.seats) || state.neutral == Bitboard{};
  PerSeat<Evaluation> evaluations{};
  if (node.is_over) {
    int margin = area;
    for (int seat = 1; seat < state.seats; ++seat)
      margin = std::min(margin, state.players[0].score - state.players[seat].score);
    evaluations[0].chance = margin > 0 ? 1 : margin == 0 ? 0.3F : 0;
    evaluations[1].chance = 1 - evaluations[0].chance;
  } else {
    const Evaluator evaluator(network_, board);
    for (int seat = 0; seat < state.seats; ++seat) {
      if (seat == 0 || (state.players[seat].alive && (unknown >> seat & 1) != 0))
        evaluations[seat] = evaluator(seat);
      node.policies[seat] = evaluations[seat].policy;
    }
  }
  node.chance = evaluations[0].chance;
  node.utility = utility_of(state, evaluations);
  return node;
}

int Search::child_of(int parent, int actions, int unknown, const Board& board) {
  const int key = actions << max_seats | unknown;
  for (int child = nodes_[parent].child; child != 0; child = nodes_[child].sibling) {
    if (nodes_[child].key == key) return child;
  }
  Node node = evaluate(board, unknown);
  // The work that all seats share costs about as much as an evaluation.
  evaluations_ += std::max(2, std::popcount(static_cast<unsigned>(unknown)));
  node.key = key;
  node.sibling = nodes_[parent].child;
  nodes_.push_back(node);
  return nodes_[parent].child = static_cast<int>(nodes_.size()) - 1;
}

// The result is a mean of the estimates on the way, since the network's errors partly cancel. Those
// during the known steps do not count, because the network does not know of the fills to come.
void Search::rollout(Candidate& candidate, int scenario, int rounds) {
  Random random(Random::derive(seed_, scenario));
  Board board = root_;
  const State& state = board.state;
  // A rival that a BACK has rewound repeats its steps, until a random round.
  PerSeat<int> repeated{};
  int first = 0;
  for (int seat = 1; seat < state.seats; ++seat) {
    const int known = static_cast<int>(repeats_[seat].size());
    repeated[seat] = std::min(random.below(200), known);
    first = std::max(first, known - 1);
  }
  if (first > 0) rounds = std::max(rounds, first + 3);
  const double weights = (rounds - first) * (rounds - first + 1) / 2.0;
  candidate.utility = 0;
  for (int round = 0, node = 0; round < rounds; ++round) {
    if (!nodes_[node].is_over) {
      PerSeat<int> actions{};
      int digits = 0;
      int unknown = 0;
      for (int seat = 0; seat < state.seats; ++seat) {
        int& chosen = actions[seat] = pick(nodes_[node].policies[seat], random.fraction());
        if (seat == 0 && round == 0) chosen = candidate.action;
        if (round < repeated[seat])
          chosen = action_towards(state.players[seat].pawn, repeats_[seat][round]);
        digits = digits * step_count + chosen;
        unknown |= round + 1 < repeated[seat] ? 0 : 1 << seat;
      }
      play_round(board, actions);
      node = child_of(node, digits, unknown, board);
    }
    const double weight = std::max(0, round + 1 - first) / weights;
    candidate.utility += weight * nodes_[node].utility;
    candidate.chances += weight * nodes_[node].chance;
  }
}

// The actions that the network gives some chance.
std::vector<Search::Candidate> Search::candidates(int budget) const {
  std::vector<Candidate> field;
  const Policy& policy = nodes_[0].policies[0];
  for (int action = 0; action < step_count; ++action) {
    if (policy[action] * static_cast<float>(budget) > 8 || action == likeliest(policy))
      field.push_back({action, logarithm(policy[action])});
  }
  return field;
}

double Search::prospect(int budget, const std::function<bool()>& out_of_time) {
  Candidate candidate{likeliest(nodes_[0].policies[0])};
  int played = 0;
  for (; played < 16 && (played == 0 || evaluations_ < budget) && !out_of_time(); ++played)
    rollout(candidate, played, 1);
  return candidate.chances / std::max(played, 1);
}

int Search::run(int budget, const std::function<bool()>& out_of_time) {
  // A larger budget buys both more rollouts and longer ones.
  const int rounds =
      std::clamp(static_cast<int>(0.75 * std::sqrt(1.0 * budget / root_.state.seats)), 1, 30);
  std::vector<Candidate> field = candidates(budget);
  const auto is_open = [&] {
    return std::any_of(field.begin(), field.end(),
                       [&](const Candidate& each) { return each.action != field[0].action; });
  };
  double squares = 0;
  double freedom = 0;
  for (int played = 1; is_open() && evaluations_ < budget && played < budget / 8 && !out_of_time();
       ++played) {
    // 1. Play each candidate in one more scenario.
    double mean = 0;
    for (Candidate& each : field) {
      rollout(each, played, rounds);
      mean += each.utility / static_cast<double>(field.size());
    }
    for (Candidate& each : field) {
      const double deviation = each.utility - mean;
      each.sum += deviation;
      squares += deviation * deviation;
    }
    freedom += static_cast<double>(field.size()) - 1;

    // 2. Rank them. The prior counts for less with each scenario.
    const double noise = std::sqrt(squares / freedom);
    const auto worth = [&](const Candidate& each) {
      return each.sum + noise * (0.5 + 0.02 * played) * each.prior;
    };
    std::stable_sort(
        field.begin(), field.end(),
        [&](const Candidate& left, const Candidate& right) { return worth(left) > worth(right); });

    // 3. Drop the last once it is clearly behind.
    if (played >= 6 && worth(field.front()) - worth(field.back()) > 4 * noise * std::sqrt(played))
      field.pop_back();
  }
  return freedom == 0 ? likeliest(nodes_[0].policies[0]) : field.front().action;
}

PerSeat<Path> Search::likeliest_paths(int action, int rounds) const {
  PerSeat<Path> paths;
  Board board = root_;
  for (Node node = nodes_[0]; rounds-- > 0 && !node.is_over; node = evaluate(board)) {
    PerSeat<int> actions{};
    for (int seat = 0; seat < board.state.seats; ++seat)
      actions[seat] = likeliest(node.policies[seat]);
    if (paths[0].empty()) actions[0] = action;
    play_round(board, actions);
    for (int seat = 0; seat < board.state.seats; ++seat)
      paths[seat].push_back(board.state.players[seat].pawn);
  }
  return paths;
}

}  // namespace landgrab::bttc
