// One day of a training game, under the statement's rules of control and supply. Every gain and
// loss is credited to the unit nearest to it.

#pragma once

#include "voronoi_game.hpp"

namespace landgrab::voronoi {

/// A block's working memory for a day. The arrays are by slot.
struct TrainingDay {
  using Row = __uint128_t;

  void play(TrainingGame& game) {
    survey(game, false);
    training::in_parallel(max_seats, [&](int seat) { supply(game, seat); });
    training::in_parallel(slot_count, [&](int slot) {
      if (!is_alive[slot]) return;
      const Vector place = units[slot].place;
      const Row row = supplied[slot / most_in_an_army][static_cast<int>(place.x)];
      if ((row >> static_cast<int>(place.y) & 1) == 0) record_loss(game, slot);
    });
    if (losses == 0) return;
    training::in_parallel(slot_count,
                          [&](int slot) { is_alive[slot] = is_alive[slot] && !is_lost[slot]; });
    survey(game, true);
  }

  std::array<TrainingUnit, slot_count> units;
  std::array<bool, slot_count> is_alive;
  std::array<bool, slot_count> is_lost;
  std::array<float, slot_count> rewards;
  PerSeat<int> armies;
  PerSeat<int> cells;
  int losses;

  PerSeat<std::array<Row, largest_board>> controlled;
  PerSeat<std::array<Row, largest_board>> supplied;

 private:
  /// Board sizes are multiples of this.
  static constexpr int stretch = 10;
  static constexpr int no_unit = 1 << 29;
  static constexpr int slot_bits = 9;

  /// For some cells from (x, y) on: the seat's nearest unit, as its squared distance less a term
  /// that all seats share, above its slot.
  std::array<int, stretch> nearest_units(int seat, int x, int y) const {
    std::array<int, stretch> keys{};
    for (int& key : keys) key = no_unit;
    for (int slot = seat * most_in_an_army; slot < seat * most_in_an_army + armies[seat]; ++slot) {
      if (!is_alive[slot]) continue;
      const int across = static_cast<int>(units[slot].place.x) - x;
      const int down = static_cast<int>(units[slot].place.y) - y;
      const int first = (across * across + down * down) * (1 << slot_bits) + slot;
      for (int index = 0; index < stretch; ++index)
        keys[index] = std::min(keys[index], first - index * down * (2 << slot_bits));
    }
    return keys;
  }

  void survey(TrainingGame& game, bool after_losses) {
    training::in_parallel(max_seats, [&](int seat) { cells[seat] = 0; });
    training::in_parallel(game.size, [&](int x) {
      PerSeat<Row> rows{};
      for (int y = 0; y < game.size; y += stretch) {
        const PerSeat<std::array<int, stretch>> keys{nearest_units(0, x, y), nearest_units(1, x, y),
                                                     nearest_units(2, x, y),
                                                     nearest_units(3, x, y)};
        for (int index = 0; index < stretch; ++index) {
          const PerSeat<int> nearest{keys[0][index], keys[1][index], keys[2][index],
                                     keys[3][index]};
          const int seat = settle(game, {x, y + index}, nearest, after_losses);
          for (int each = 0; each < max_seats; ++each)
            rows[each] |= Row{each == seat} << (y + index);
        }
      }
      for (int seat = 0; seat < max_seats; ++seat) {
        controlled[seat][x] = rows[seat];
        supplied[seat][x] = 0;
        training::fetch_add(cells[seat],
                            std::popcount(static_cast<std::uint64_t>(rows[seat])) +
                                std::popcount(static_cast<std::uint64_t>(rows[seat] >> 64)));
      }
    });
  }

  /// Finds the cell's seat, and credits a change.
  int settle(TrainingGame& game, Cell cell, const PerSeat<int>& nearest, bool after_losses) {
    const auto slot_of = [](int key) { return key & ((1 << slot_bits) - 1); };
    int least = no_unit;
    for (const int key : nearest) least = std::min(least, key);
    int ties = 0;
    for (const int key : nearest) ties += key >> slot_bits == least >> slot_bits ? 1 : 0;
    const int slot = ties == 1 ? slot_of(least) : -1;
    const int seat = slot < 0 ? nobody : slot / most_in_an_army;

    std::int16_t& owner = game.owners[cell.y * largest_board + cell.x];
    const int before = owner < 0 ? nobody : owner / most_in_an_army;
    if (seat != before && game.day > 1) {
      if (seat != nobody) credit_cell(game, cell, slot, 1);
      if (before != nobody && nearest[before] != no_unit && !after_losses)
        credit_cell(game, cell, slot_of(nearest[before]), -1);
      if (before != nobody && after_losses) credit_cell(game, cell, owner, -1);
    }
    owner = static_cast<std::int16_t>(slot);
    return seat;
  }

  void credit_cell(const TrainingGame& game, Cell cell, int slot, float sign) {
    const int seat = slot / most_in_an_army;
    const auto size = static_cast<float>(game.size);
    const auto days_left = static_cast<float>(game.days - game.day + 1);
    const int corner = 2 * cell.x < game.size ? (2 * cell.y < game.size ? 0 : 1)
                                              : (2 * cell.y < game.size ? 3 : 2);
    const Vector offset =
        Vector{static_cast<float>(cell.x), static_cast<float>(cell.y)} - game.home(corner);
    // A raid needs time to pay.
    const float prize = (corner == seat ? 2 : game.sides[seat].prices.raid) *
                        std::clamp(days_left / size - 0.3F, 0.0F, 1.0F);
    const float worth = 1 + prize * std::exp(-offset.length() / (0.15F * size));
    training::fetch_add(rewards[slot], sign * worth * std::min(1.0F, days_left / 8) /
                                           usual_price(armies[seat], size));
  }

  void supply(const TrainingGame& game, int seat) {
    auto& reached = supplied[seat];
    const auto spread = [&](int x, Row seeds) {
      const Row open = controlled[seat][x];
      seeds &= open;
      if ((seeds & ~reached[x]) == 0) return false;
      Row passable = open;
      for (int shift = 1; shift < largest_board; shift *= 2) {
        seeds |= (seeds >> shift) & passable;
        passable &= passable >> shift;
      }
      reached[x] |= seeds | (open & ~(open + seeds));
      return true;
    };
    const auto widened = [](Row row) { return row | row << 1 | row >> 1; };
    const Vector home = game.home(seat);
    for (bool grew = spread(static_cast<int>(home.x), Row{1} << static_cast<int>(home.y)); grew;) {
      grew = false;
      for (int x = 1; x < game.size; ++x) grew |= spread(x, widened(reached[x - 1]));
      for (int x = game.size - 2; x >= 0; --x) grew |= spread(x, widened(reached[x + 1]));
    }
  }

  void record_loss(const TrainingGame& game, int slot) {
    // A unit earns its worth over the days to come, so near the end it is worth little.
    const float time = std::min(1.0F, static_cast<float>(game.days - game.day) / 50);
    const int seat = slot / most_in_an_army;
    is_lost[slot] = true;
    training::fetch_add(losses, 1);
    training::fetch_add(rewards[slot], -time * game.sides[seat].prices.unit);
    int killer = -1;
    float least = 1e9F;
    for (int other = 0; other < slot_count; ++other) {
      if (!is_alive[other] || other / most_in_an_army == seat) continue;
      const float squared = (units[other].place - units[slot].place).squared();
      if (squared < least) killer = other;
      least = std::min(least, squared);
    }
    if (killer < 0) return;
    const Prices& prices = game.sides[killer / most_in_an_army].prices;
    training::fetch_add(rewards[killer], time * prices.unit * prices.kill);
  }
};

}  // namespace landgrab::voronoi
