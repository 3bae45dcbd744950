#include "bots/bttc/grandmaster/plan_race.hpp"

#include <algorithm>
#include <cassert>

#include "bots/bttc/grandmaster/value.hpp"

namespace landgrab::bttc {

PlanRace::PlanRace(const State& state, Seed seed, const std::function<bool()>& out_of_time)
    : state_(state), seed_(seed), out_of_time_(out_of_time) {}

void PlanRace::expect(int seat, const Path& path) {
  assert(seat > 0 && seat < state_.seats);
  expected_[seat].emplace_back(state_, seat, path);
}

PlanRace::Outcome PlanRace::play(const Script& ours, int scenario) {
  // Later rounds add more noise than information, so the value model stands in for them.
  constexpr int rounds_in_a_rollout = 50;
  // Added to the temperature, so that a rollout won by one cell does not count as a certain win.
  constexpr float smoothing = 8;
  constexpr double utility_of_a_cell = 0.0004;

  Random random(Random::derive(seed_, scenario));
  Rollout rollout(state_, static_cast<Seed>(random.next()));
  rollout.follow(0, ours);
  for (int seat = 1; seat < state_.seats; ++seat) {
    const std::vector<Script>& paths = expected_[seat];
    if (!paths.empty()) rollout.follow(seat, paths[random.below(static_cast<int>(paths.size()))]);
  }
  rollout.play(rounds_in_a_rollout);
  ++played_;

  const State& end = rollout.state();
  const ValueModel& model = ValueModel::trained(end.seats);
  const PerSeat<float> scores = model.predict_scores(end, ValueModel::features_of(rollout));
  const float temperature = model.temperature(rollout.over() ? 0 : end.neutral.count()) + smoothing;
  const double chance = win_chances(scores, end.seats, temperature)[0];
  const double lead = scores[0] - *std::max_element(scores.begin() + 1, scores.begin() + end.seats);
  return {chance, chance + utility_of_a_cell * lead,
          chance * (1 - chance) / temperature + utility_of_a_cell};
}

std::optional<double> PlanRace::win_chance(const Path& path, int rollouts) {
  assert(rollouts > 0);
  // `run` never uses these scenarios. Its winner was lucky in those that it did use.
  constexpr int first_scenario = 1 << 30;
  const Script script(state_, 0, path);
  double total = 0;
  for (int index = 0; index < rollouts; ++index) {
    if (index % 8 == 0 && out_of_time_()) return std::nullopt;
    total += play(script, first_scenario + index).win_chance;
  }
  return total / rollouts;
}

void PlanRace::play_scenario(std::vector<Entrant>& field, Tally& tally) {
  const auto size = static_cast<double>(field.size());
  double sum = 0;
  double squares = 0;
  for (Entrant& entrant : field) {
    const Outcome outcome = play(entrant.script, tally.scenarios);
    entrant.total += outcome.utility;
    sum += outcome.utility;
    squares += outcome.utility * outcome.utility;
    tally.slopes += outcome.slope / size;
  }
  ++tally.scenarios;
  tally.squares += squares - sum * sum / size;
  tally.freedom += size - 1;
}

// A normal prior meets a normal measurement: each worth moves from its prior towards the mean of
// its rollouts, in proportion to their precision. Dividing utilities by the slope turns them into
// cells.
void PlanRace::correct(const std::vector<Entrant>& field, const Tally& tally) {
  constexpr double prior_variance = 4 * 4;
  if (tally.scenarios < 2) return;
  const double noise =
      tally.squares / tally.freedom * tally.scenarios / (tally.slopes * tally.slopes);
  const double belief = prior_variance / (prior_variance + noise);
  const auto evidence = [&](const Entrant& entrant) {
    return belief * (entrant.total / tally.slopes - entrant.candidate->prior);
  };
  // The field keeps its mean correction, so that it stays comparable with those already dropped.
  double shift = 0;
  for (const Entrant& entrant : field) shift += entrant.candidate->correction - evidence(entrant);
  shift /= static_cast<double>(field.size());
  for (const Entrant& entrant : field) entrant.candidate->correction = evidence(entrant) + shift;
}

const Candidate& PlanRace::run(std::vector<Candidate>& candidates, int budget) {
  assert(!candidates.empty());
  std::vector<Entrant> field;
  field.reserve(candidates.size());
  for (Candidate& candidate : candidates) {
    assert(!candidate.path.empty());
    field.push_back({&candidate, Script(state_, 0, candidate.path), 0});
  }
  const auto rank_field = [&] {
    std::stable_sort(field.begin(), field.end(), [](const Entrant& left, const Entrant& right) {
      return left.candidate->worth() > right.candidate->worth();
    });
  };
  const auto agree_on_the_step = [&] {
    return std::all_of(field.begin(), field.end(), [&](const Entrant& entrant) {
      return entrant.candidate->path.front() == field.front().candidate->path.front();
    });
  };

  rank_field();
  for (Tally tally; !agree_on_the_step();) {
    // 1. Give each halving that is left an equal share of the budget.
    const auto size = static_cast<int>(field.size());
    int halvings = 1;
    while (size > 1 << halvings) ++halvings;
    const int scenarios = budget / (halvings * size);
    budget -= scenarios * size;

    // 2. Play all entrants in the same new scenarios.
    for (int count = 0; count < scenarios && !out_of_time_(); ++count) play_scenario(field, tally);

    // 3. Drop the worse half.
    correct(field, tally);
    rank_field();
    field.resize((size + 1) / 2);
  }
  return *field.front().candidate;
}

}  // namespace landgrab::bttc
