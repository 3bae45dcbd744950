// Games of Voronoi for training. A block plays one game, and each unit that the network moves is
// one agent.

#include <algorithm>
#include <bit>
#include <cmath>

#include "voronoi_day.hpp"
// clang-format off
#include "bots/voronoi/grandmaster/scene.cpp"
#include "bots/voronoi/grandmaster/inputs.cpp"
// clang-format on

namespace landgrab::voronoi {
namespace {

using namespace training;

struct SceneMemory {
  Scene scene;
  std::array<SceneUnit, slot_count> units;
  std::array<Surroundings, slot_count> around;
};

struct BlockMemory {
  union {
    TrainingDay day;
    SceneMemory seen;
  };
  std::array<std::int16_t, slot_count> new_indices;
  PerSeat<int> old_first_rows;
  int changes;
};

void move_units(const Batch& batch, int step, const TrainingGame& game, TrainingDay& day) {
  in_parallel(slot_count, [&](int slot) {
    const int seat = slot / most_in_an_army;
    const int index = slot % most_in_an_army;
    const Side& side = game.sides[seat];
    day.armies[seat] = side.army;
    day.losses = 0;
    day.is_lost[slot] = false;
    day.is_alive[slot] = index < side.army;
    if (!day.is_alive[slot]) return;
    TrainingUnit unit = game.units[slot];
    if (side.controller == Controller::network) {
      const int action = batch.actions[batch.at(step, side.first_row + index)];
      unit.next = after_action(unit.place, action, static_cast<float>(game.size));
    }
    const Vector home = game.home(seat);
    day.rewards[slot] =
        unit.march * ((unit.next - home).length() - (unit.place - home).length()) - unit.cost;
    unit.velocity = unit.next - unit.place;
    unit.place = unit.next;
    day.units[slot] = unit;
  });
}

/// Sums each player's share of the board by thirds of each price's range, and then by script.
void report(const Batch& batch, const TrainingGame& game, int seat) {
  const Side& side = game.sides[seat];
  const Prices& prices = side.prices;
  const auto add = [&](int group) {
    float* totals = batch.totals + 4 * group;
    fetch_add(totals[0], 1.0F);
    fetch_add(totals[1], side.cells / static_cast<float>(game.days * game.size * game.size));
    fetch_add(totals[2],
              static_cast<float>(side.army * game.spawn) / static_cast<float>(game.days));
    fetch_add(totals[3], side.army <= 1 ? 1.0F : 0.0F);
  };
  if (game.has_scripts) return add(9 + static_cast<int>(side.controller));
  add(prices.unit < 0.86F ? 0 : prices.unit < 1.85F ? 1 : 2);
  add(prices.kill < 0.63F ? 3 : prices.kill < 0.97F ? 4 : 5);
  add(prices.raid < 3.3F ? 6 : prices.raid < 6.7F ? 7 : 8);
}

/// Starts the next day, and finds rows for it. A game that finds none is given up.
void begin_day(const Batch& batch, int step, TrainingGame& game) {
  const bool spawns = game.day++ % game.spawn == 0;
  int rows = 0;
  for (int seat = 0; seat < max_seats; ++seat) {
    Side& side = game.sides[seat];
    if (spawns && side.army < most_in_an_army)
      game.units[seat * most_in_an_army + side.army++] = {
          game.home(seat), {}, {}, game.day / game.spawn};
    side.first_row = rows;
    rows += side.controller == Controller::network ? side.army : 0;
  }
  const int first = fetch_add(batch.used[step + 1], rows);
  for (Side& side : game.sides) side.first_row += first;
  if (first + rows > batch.rows) game.day = 0;
}

void play_day(const Batch& batch, int step, TrainingGame& game, BlockMemory& memory) {
  TrainingDay& day = memory.day;
  move_units(batch, step, game, day);
  day.play(game);
  const bool is_last_day = game.day == game.days;
  in_parallel(max_seats, [&](int seat) {
    Side& side = game.sides[seat];
    memory.old_first_rows[seat] = side.first_row;
    side.army = 0;
    side.cells += static_cast<float>(day.cells[seat]);
    for (int slot = seat * most_in_an_army; slot < seat * most_in_an_army + day.armies[seat];
         ++slot)
      memory.new_indices[slot] = static_cast<std::int16_t>(day.is_alive[slot] ? side.army++ : -1);
    if (is_last_day) report(batch, game, seat);
  });
  in_parallel(1, [&](int) { is_last_day ? void(game.day = 0) : begin_day(batch, step, game); });
  in_parallel(slot_count, [&](int slot) {
    const int seat = slot / most_in_an_army;
    if (slot % most_in_an_army >= day.armies[seat]) return;
    const int index = memory.new_indices[slot];
    if (index >= 0) game.units[seat * most_in_an_army + index] = day.units[slot];
    if (game.sides[seat].controller != Controller::network) return;
    const std::int64_t row = batch.at(step, memory.old_first_rows[seat] + slot % most_in_an_army);
    batch.rewards[row] = {std::clamp(day.rewards[slot], -10.0F, 10.0F), 0};
    batch.next[row] = index < 0 || is_last_day ? ended
                      : game.is_running()      ? game.sides[seat].first_row + index
                                               : given_up;
  });
}

void survey(const TrainingGame& game, BlockMemory& memory) {
  Scene& scene = memory.seen.scene;
  in_parallel(1, [&](int) {
    scene = {memory.seen.units.begin(), memory.seen.around.begin()};
    for (int seat = 0; seat < max_seats; ++seat) {
      scene.armies[seat] = game.sides[seat].army;
      scene.first[seat + 1] = scene.first[seat] + std::max(1, scene.armies[seat]);
    }
    scene.size = static_cast<float>(game.size);
    scene.days_left = game.days - game.day + 1;
    scene.spawn = game.spawn;
    scene.spawned = (game.day + game.spawn - 1) / game.spawn;
  });
  in_parallel(slot_count, [&](int slot) {
    const int seat = slot / most_in_an_army;
    const int unit = scene.first[seat] + slot % most_in_an_army;
    if (unit >= scene.first[seat + 1]) return;
    scene.units[unit] = {game.units[slot].place, game.units[slot].velocity, seat};
    if (scene.armies[seat] == 0) scene.units[unit] = {game.home(seat), {}, seat};
  });
  in_parallel(max_seats, [&](int seat) { scene.watch_home(seat); });
  in_parallel(scene.count(), [&](int unit) { scene.find_neighbours(unit); });
  in_parallel(scene.count(), [&](int unit) { scene.measure_links(unit); });
  for (bool changed = true; changed;) {
    in_parallel(1, [&](int) { memory.changes = 0; });
    in_parallel(scene.count(), [&](int unit) {
      if (scene.shorten_path(unit)) memory.changes = 1;
    });
    changed = memory.changes != 0;
    in_parallel(0, [](int) {});
  }
  in_parallel(scene.count(), [&](int unit) {
    scene.add_dependent(unit, [](int& count) { fetch_add(count, 1); });
  });
}

/// A reserve's march and a guard's watch pay off far away and much later, so both are paid at once.
void set_wages(const Scene& scene, int unit, TrainingUnit& paid) {
  const SceneUnit& self = scene.units[unit];
  const HomeWatch& home = scene.homes[self.seat];
  const float enemy_range =
      (scene.units[scene.around[unit].nearest_enemy].place - self.place).length();
  const float margin = home.intruder_range - home.guard_range;
  const bool is_on_watch = home.guard == unit && margin < 6;
  paid.march = enemy_range > 10 && !is_on_watch ? 0.008F : 0;
  paid.cost = is_on_watch ? 0.02F * (6 - margin) : 0;
}

void describe(const Batch& batch, int step, TrainingGame& game, const Scene& scene) {
  in_parallel(scene.count(), [&](int unit) {
    const int seat = scene.units[unit].seat;
    const Side& side = game.sides[seat];
    const int index = unit - scene.first[seat];
    if (side.army == 0) return;
    TrainingUnit& moved = game.units[seat * most_in_an_army + index];
    set_wages(scene, unit, moved);
    if (side.controller != Controller::network) {
      moved.next = scripted_step(game, scene, unit, moved.id);
      return;
    }
    const std::int64_t row = batch.at(step + 1, side.first_row + index);
    NetworkInput input;
    write_inputs(scene, unit, side.prices, input);
    batch.inputs[row] = input;
    batch.legal[row] = (1 << action_count) - 1;
    batch.mix[row] = {1, 0};
    batch.places[row] = {moved.place.x, moved.place.y,
                         0.45F * scene.size / std::sqrt(static_cast<float>(side.army)),
                         side.first_row, side.first_row + side.army};
  });
}

/// Plays the actions of `step`, and describes the next step. Step -1 starts the games.
void advance_block(const Batch& batch, int step, int block) {
  LANDGRAB_BLOCK_MEMORY BlockMemory memory;
  TrainingGame& game = static_cast<TrainingGame*>(batch.games)[block];
  const bool was_running = game.is_running();
  in_parallel(0, [](int) {});
  if (was_running) {
    play_day(batch, step, game, memory);
  } else {
    in_parallel(1, [&](int) {
      // Games start a few at a time, and only while there is room for their armies to grow.
      Random random = random_for(batch, block, game.uses);
      if (step < 0 || batch.used[step] > batch.rows * 17 / 20 || !random.chance(0.02)) return;
      draw_game(game, random);
      begin_day(batch, step, game);
    });
  }
  if (!game.is_running()) return;
  survey(game, memory);
  describe(batch, step, game, memory.seen.scene);
}

/// A unit's move changes what its friends earn, most of all the near ones. So its advantage is a
/// weighted sum of theirs and its own. A block does 128 rows.
void share_block(const Batch& batch, int /*step*/, int block) {
  constexpr float team_spirit = 0.03F;
  in_parallel(128, [&](int index) {
    const std::int64_t row = block * 128 + index;
    const std::int64_t step_start = row - row % batch.rows;
    const Place own = batch.legal[row] == 0 ? Place{} : batch.places[row];
    float sum = 0;
    for (int other = own.first_row; other < own.end_row; ++other) {
      const Place& place = batch.places[step_start + other];
      const float squared = Vector{place.x - own.x, place.y - own.y}.squared();
      const float nearness = std::exp(-squared / (2 * own.range * own.range));
      sum += (team_spirit + (1 - team_spirit) * nearness) * batch.advantages[step_start + other];
    }
    batch.shared_advantages[row] = sum;
  });
}

}  // namespace
}  // namespace landgrab::voronoi

LANDGRAB_KERNEL(advance, landgrab::voronoi::advance_block)
LANDGRAB_KERNEL(share, landgrab::voronoi::share_block)
