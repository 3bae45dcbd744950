// One game of Voronoi for training: how it is drawn, and how its scripted players move.

#pragma once

#include "batch.hpp"
#include "bots/voronoi/grandmaster/inputs.hpp"

namespace landgrab::voronoi {

/// A full army gets no recruits.
inline constexpr int most_in_an_army = 90;
inline constexpr int slot_count = max_seats * most_in_an_army;
inline constexpr int largest_board = 100;

/// The scripts are there so that the network also learns to punish weak play.
enum class Controller { network, wall, column, skirmisher };

struct Side {
  Controller controller;
  Prices prices;
  /// For a script: the radius that it holds, how fast that grows, and how near it lets enemies
  /// come.
  float radius;
  float growth;
  float range;
  int army;
  int first_row;
  float cells;
};

struct TrainingUnit {
  Vector place;
  Vector velocity;
  /// Where its script sends it.
  Vector next;
  int id;
  /// What it earns for each cell that it walks away from home, and what it pays for today's place.
  float march;
  float cost;
};

struct TrainingGame {
  bool is_running() const { return day > 0; }
  Vector home(int seat) const {
    const float far = static_cast<float>(size) - 0.5F;
    return {seat >= 2 ? far : 0.5F, seat == 1 || seat == 2 ? far : 0.5F};
  }

  int uses;
  int size;
  int spawn;
  int days;
  int day;
  bool has_scripts;
  PerSeat<Side> sides;
  /// Each seat has `most_in_an_army` slots.
  std::array<TrainingUnit, slot_count> units;
  /// By y and then x: the slot of the unit that controls the cell, or -1.
  std::array<std::int16_t, largest_board * largest_board> owners;
};

static_assert(sizeof(TrainingGame) <= 1 << 19, "see block_bytes in games.py");

inline void draw_game(TrainingGame& game, Random& random) {
  const auto uniform = [&](double low, double high) {
    return static_cast<float>(random.uniform(low, high));
  };
  constexpr std::array<int, 8> spawns{1, 2, 2, 3, 5, 5, 10, 20};
  game.size = random.chance(0.5) ? largest_board : 10 * random.between(4, 9);
  game.spawn = spawns[random.below(8)];
  game.days = random.between(50, std::min(600, 40 + 110 * game.spawn));
  game.day = 0;
  game.has_scripts = random.chance(0.4);
  const int learner = random.below(max_seats);
  for (int seat = 0; seat < max_seats; ++seat) {
    const bool is_scripted = game.has_scripts && seat != learner && random.chance(0.75);
    game.sides[seat] = {is_scripted ? static_cast<Controller>(std::min(3, random.between(1, 4)))
                                    : Controller::network,
                        {0.4F * std::exp(uniform(0, 2.3)), uniform(0.3, 1.3), uniform(0, 10)},
                        uniform(0.3, 0.6) * static_cast<float>(game.size),
                        uniform(0, 0.15),
                        uniform(1, 8)};
  }
}

/// Where a scripted unit goes today. `unit` is its index in the scene.
inline Vector scripted_step(const TrainingGame& game, const Scene& scene, int unit, int id) {
  const SceneUnit& self = scene.units[unit];
  const Surroundings& around = scene.around[unit];
  const Side& side = game.sides[self.seat];
  const Vector home = game.home(self.seat);
  const float turns = static_cast<float>(id) * 0.618034F;
  const float angle = 1.5708F * (turns - static_cast<float>(static_cast<int>(turns)));
  const Vector outward{std::cos(angle) * (home.x < 1 ? 1.0F : -1.0F),
                       std::sin(angle) * (home.y < 1 ? 1.0F : -1.0F)};
  Vector goal = home + outward * (side.radius + side.growth * static_cast<float>(game.day));

  const Vector to_enemy = scene.units[around.nearest_enemy].place - self.place;
  if (side.controller == Controller::column && id % 3 != 0) {
    const Vector prize = game.home((self.seat + (game.days % 2 == 0 ? 1 : 3)) % max_seats);
    goal = prize +
           (game.home((self.seat + 2) % max_seats) - prize).unit() * (id % 2 == 0 ? 0 : side.range);
    if (around.first_risk > 0.25F) goal = self.place;
  } else if (side.controller == Controller::skirmisher && id % 12 != 4) {
    goal = to_enemy.length() < 12 ? self.place + to_enemy : home + outward * scene.size;
    if (to_enemy.length() < side.range)
      goal = self.place + (around.support > 0.4F ? outward : Vector{});
    if (around.risk > 0.1F + side.growth)
      goal = around.parent < 0 ? home : scene.units[around.parent].place;
  } else if (id % 12 == 4) {
    goal = home + outward * side.range;
  }
  const Vector way = goal - self.place;
  const Vector next = self.place + (way.squared() > 1 ? way.unit() : way);
  return {std::clamp(next.x, 0.01F, scene.size - 0.01F),
          std::clamp(next.y, 0.01F, scene.size - 0.01F)};
}

}  // namespace landgrab::voronoi
