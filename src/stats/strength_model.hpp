// Puts bots that met different opponents, in different seats and variants, on one scale.
// docs/league.md explains the model.

#pragma once

#include <cstdint>
#include <vector>

#include "core/seats.hpp"
#include "stats/means.hpp"

namespace landgrab {

/// One game, in 32 bytes, since a million of them are held at once.
struct RatedGame {
  PerSeat<std::uint16_t> bots{};
  /// Each seat's share of the points. They sum to 1.
  PerSeat<float> shares{};
  /// Set by the model.
  float weight = 1;
  std::uint16_t variant = 0;
  std::uint8_t players = 0;
  /// Whether it is the first game of a block. The games of a block must be next to each other.
  bool opens_block = false;
};

struct StrengthDesign {
  /// For each bot, the earlier version that it probably resembles, or `nobody`.
  std::vector<int> parents;
  /// The bots that fix the scale. There must be at least one.
  std::vector<int> anchors;
  std::vector<int> player_counts;
  int variants = 1;
  /// The bots that shares are taken against. If there are none, the anchors.
  std::vector<int> field;
  /// The bots whose figures are wanted. If there are none, all.
  std::vector<int> wanted;
};

struct Strength {
  /// On the Elo scale, where the anchors' mean is 0.
  Estimate rating;
  /// The bot's expected share of the points against the others of the field, averaged evenly over
  /// seats and player counts.
  Estimate share;
  /// The rating less the field's mean. Its interval leaves out the doubt about the scale, which all
  /// of the field have in common. Only they have it.
  Estimate lead;
};

/// One for each bot, with 95% intervals. A bot without games gets only what its parent suggests.
std::vector<Strength> estimate_strengths(const StrengthDesign& design,
                                         std::vector<RatedGame> games);

}  // namespace landgrab
