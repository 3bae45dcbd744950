#include "bots/bttc/grandmaster/value.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "bots/bttc/reach.hpp"

namespace landgrab::bttc {
namespace {

/// Close to exp(-x) for x >= 0. Unlike std::exp, it gives the same bits with every C library.
float decay(float x) {
  float power = 1 + x / 64;
  for (int squaring = 0; squaring < 6; ++squaring) power = std::min(power * power, 1e18F);
  return 1 / power;
}

}  // namespace

const ValueModel& ValueModel::trained(int players) {
  static constexpr std::array<ValueModel, 3> models{{
#include "bots/bttc/grandmaster/value_weights.inc"
  }};
  assert(players >= min_players && players <= max_seats);
  return models[players - min_players];
}

PerSeat<ValueModel::Features> ValueModel::features_of(const Rollout& rollout) {
  PerSeat<Features> features{};
  if (rollout.over()) return features;
  const State& state = rollout.state();
  const Bitboard owned = Bitboard::full() - state.neutral;
  for (int seat = 0; seat < state.seats; ++seat) {
    if (!state.players[seat].alive) continue;
    const Bitboard first = reached_first(state, seat, state.players[seat].pawn);
    features[seat] = {static_cast<float>(first.count()),
                      static_cast<float>((first & state.owned[seat].grown()).count()),
                      static_cast<float>((first & (owned - state.owned[seat]).grown()).count()),
                      rollout.expected_fill(seat)};
  }
  return features;
}

PerSeat<float> ValueModel::predict_scores(const State& state,
                                          const PerSeat<Features>& features) const {
  PerSeat<float> scores{};
  for (int seat = 0; seat < state.seats; ++seat) {
    scores[seat] = static_cast<float>(state.players[seat].score);
    for (std::size_t index = 0; index < weights.size(); ++index) {
      scores[seat] += weights[index] * features[seat][index];
    }
  }
  return scores;
}

float ValueModel::temperature(int open) const {
  const auto cells = static_cast<float>(open);
  return 1 + spread * std::sqrt(cells) + drift * cells;
}

PerSeat<float> win_chances(const PerSeat<float>& scores, int seats, float temperature) {
  assert(temperature > 0);
  const float top = *std::max_element(scores.begin(), scores.begin() + seats);
  PerSeat<float> chances{};
  float total = 0;
  for (int seat = 0; seat < seats; ++seat) {
    chances[seat] = decay((top - scores[seat]) / temperature);
    total += chances[seat];
  }
  for (float& chance : chances) chance /= total;
  return chances;
}

}  // namespace landgrab::bttc
