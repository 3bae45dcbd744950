#include "bots/bttc/grandmaster/search.hpp"

#include <algorithm>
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

}  // namespace

Search::Search(const State& state, PerSeat<Path> repeats, Seed seed)
    : root_(state),
      repeats_(std::move(repeats)),
      raid_(state, repeats_),
      seed_(seed),
      nodes_{evaluate(root_)} {}

Search::Node Search::evaluate(const Board& board) {
  // As in training.
  constexpr float utility_of_a_cell = 0.003F;
  const State& state = board.state;
  Node node;
  node.is_over = state.round > last_round(state.seats) || state.neutral == Bitboard{};
  float lead = 0;
  int margin = area;
  for (int seat = 1; seat < state.seats; ++seat) {
    const int ahead = state.players[0].score - state.players[seat].score;
    lead += static_cast<float>(ahead) / static_cast<float>(state.seats - 1);
    margin = std::min(margin, ahead);
  }
  if (node.is_over) {
    node.chance = margin > 0 ? 1 : margin == 0 ? 0.3F : 0;
  } else {
    const Evaluator evaluator(board);
    const Evaluation ours = evaluator(0);
    node.policies[0] = ours.policy;
    node.chance = ours.chance;
    lead += ours.cells;
    for (int seat = 1; seat < state.seats; ++seat) {
      if (state.players[seat].alive) node.policies[seat] = evaluator(seat).policy;
    }
  }
  node.utility = node.chance + utility_of_a_cell * lead;
  return node;
}

int Search::child_of(int parent, int actions, const Board& board) {
  for (int child = nodes_[parent].child; child != 0; child = nodes_[child].sibling) {
    if (nodes_[child].actions == actions) return child;
  }
  Node node = evaluate(board);
  evaluations_ += board.state.seats;
  node.actions = actions;
  node.sibling = nodes_[parent].child;
  nodes_.push_back(node);
  return nodes_[parent].child = static_cast<int>(nodes_.size()) - 1;
}

// The result is a mean of the estimates on the way, since the network's errors partly cancel. Those
// before a known fill do not count, because the network does not know of it.
void Search::rollout(Candidate& candidate, int scenario, int rounds) {
  Random random(Random::derive(seed_, scenario));
  Board board = root_;
  // A rival that a BACK has rewound repeats its steps, until a random round.
  PerSeat<int> repeated{};
  for (int seat = 1; seat < board.state.seats; ++seat)
    repeated[seat] = std::min(random.below(80), static_cast<int>(repeats_[seat].size()));
  int node = 0;
  bool raids = candidate.raids;
  rounds = std::max(rounds, raid_.rounds > 0 ? raid_.rounds + 3 : 0);
  const double weights = (rounds - raid_.rounds) * (rounds - raid_.rounds + 1) / 2.0;
  candidate.utility = 0;
  for (int round = 0; round < rounds; ++round) {
    if (!nodes_[node].is_over) {
      PerSeat<int> actions{};
      int digits = 0;
      for (int seat = 0; seat < board.state.seats; ++seat) {
        const Cell pawn = board.state.players[seat].pawn;
        Policy policy = nodes_[node].policies[seat];
        if (seat == 0 && raids) policy = raid_.restrict(policy, pawn, round);
        int& chosen = actions[seat] = pick(policy, random.fraction());
        if (seat == 0 && round == 0) chosen = candidate.action;
        if (round < repeated[seat]) chosen = action_towards(pawn, repeats_[seat][round]);
        digits = digits * step_count + chosen;
      }
      play_round(board, actions);
      node = child_of(node, digits, board);
      raids =
          raids && round < repeated[raid_.rival] && !raid_.fill.has(board.state.players[0].pawn);
    }
    const double weight = std::max(0, round + 1 - raid_.rounds) / weights;
    candidate.utility += weight * nodes_[node].utility;
    candidate.chances += weight * nodes_[node].chance;
  }
}

// The actions that the network gives some chance, on their own and as the start of a raid.
std::vector<Search::Candidate> Search::candidates(int budget) const {
  std::vector<Candidate> field;
  for (const bool raids : {false, true}) {
    if (raids && raid_.rounds == 0) break;
    Policy policy = nodes_[0].policies[0];
    if (raids) policy = raid_.restrict(policy, root_.state.players[0].pawn, 0);
    for (int action = 0; action < step_count; ++action) {
      if (policy[action] * static_cast<float>(budget) > 8 || action == likeliest(policy))
        field.push_back({action, raids, logarithm(policy[action])});
    }
  }
  return field;
}

double Search::prospect(int budget, const std::function<bool()>& out_of_time) {
  std::vector<Candidate> field = candidates(1);
  int rounds = 0;
  for (const Path& path : repeats_) rounds = std::max(rounds, static_cast<int>(path.size()) + 2);
  int played = 0;
  for (; played < 8 && (played == 0 || evaluations_ < budget) && !out_of_time(); ++played) {
    for (Candidate& each : field) rollout(each, played, rounds);
  }
  return std::max(field.front().chances, field.back().chances) / std::max(played, 1);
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
