#include "bots/bttc/grandmaster/inputs.hpp"

#include "bttc/surround.hpp"

namespace landgrab::bttc {
namespace {

/// Counts a set's cells in boxes around a pawn. On each axis there is a band for the pawn's own
/// line, and to each side one that starts at each of the distances.
template <int... distances>
class BoxCounts {
 public:
  BoxCounts(const Bitboard& cells, Cell pawn) {
    constexpr std::array<int, sides + 2> starts{0, distances..., 63};
    std::array<Row, bands> masks{};
    const auto columns_below = [](int x) { return (Row{1} << std::min(std::max(x, 0), 63)) - 1; };
    for (int band = 0; band <= sides; ++band) {
      masks[sides + band] =
          columns_below(pawn.x + starts[band + 1]) - columns_below(pawn.x + starts[band]);
      masks[sides - band] =
          columns_below(pawn.x - starts[band] + 1) - columns_below(pawn.x - starts[band + 1] + 1);
    }
    for (int y = 0; y < height; ++y) {
      if (cells.rows[y] == 0) continue;
      const int band = ((std::abs(y - pawn.y) >= distances ? 1 : 0) + ...);
      auto& counts = counts_[y < pawn.y ? sides - band : sides + band];
#pragma GCC unroll 9
      for (int x = 0; x < bands; ++x) counts[x] += std::popcount(cells.rows[y] & masks[x]);
    }
  }

  /// Writes the quarter that lies ahead and to the right, each box as the share that is filled.
  void write(int direction, InputWriter& out) const {
    constexpr std::array<int, sides + 2> starts{0, distances..., 19};
#pragma GCC unroll 4
    for (int forward = 1; forward <= sides; ++forward) {
#pragma GCC unroll 5
      for (int right = 0; right <= sides; ++right) {
        const Cell box = ahead_of({sides, sides}, direction, forward, right);
        const int size = std::min(starts[forward + 1] - starts[forward], 8) *
                         std::min(starts[right + 1] - starts[right], 8);
        out.put(counts_[box.y][box.x] * 96 / size);
      }
    }
  }

 private:
  static constexpr int sides = sizeof...(distances);
  static constexpr int bands = 2 * sides + 1;

  std::array<std::array<int, bands>, bands> counts_{};
};

/// For each direction, the distance to the nearest of the cells that a step that way comes nearer
/// to.
std::array<int, 4> nearest_by_direction(const Bitboard& cells, Cell pawn) {
  std::array<int, 4> least{out_of_reach, out_of_reach, out_of_reach, out_of_reach};
  for (int y = 0; y < height; ++y) {
    const Row row = cells.rows[y];
    const int apart = std::abs(y - pawn.y);
    const int right = apart + 1 + std::countr_zero(row >> (pawn.x + 1));
    const int left = apart + 1 + std::countl_zero(row << 1 << (63 - pawn.x));
    least[0] = std::min(least[0], right);
    least[2] = std::min(least[2], left);
    const int any = (row >> pawn.x & 1) != 0 ? apart : std::min(left, right);
    least[1] = std::min(least[1], y > pawn.y ? any : out_of_reach);
    least[3] = std::min(least[3], y < pawn.y ? any : out_of_reach);
  }
  return least;
}

bool holds(const Bitboard& cells, Cell cell) { return on_grid(cell) && cells.has(cell); }

int fill_of_step(const State& state, int seat, Cell cell) {
  int walls = 0;
  for (int direction = 0; direction < 4; ++direction)
    walls += holds(state.owned[seat], ahead_of(cell, direction)) ? 1 : 0;
  if (walls < 2 || !holds(state.neutral, cell)) return 0;
  Bitboard own = state.owned[seat];
  Bitboard neutral = state.neutral;
  own.add(cell);
  neutral.remove(cell);
  return fill_surrounded(cell, own, neutral);
}

/// Rises from 0 to 192 as a raid of that many steps goes from two too late to three in time.
int urgency(const Loop& loop, int raid) {
  return loop.fill == 0 ? 0 : std::min(192, 32 * (loop.steps - raid + 3));
}

void write_loops(const Loops& loops, InputWriter& out) {
  for (const Loop* loop : {&loops.soonest, &loops.largest}) {
    out.put(3 * loop->fill);
    out.put(8 * loop->steps);
    out.put(6 * loop->raid);
    out.put(urgency(*loop, loop->raid));
  }
  out.put(loops.best.rate() / 2);
  out.put(loops.best_safe.rate());
  out.put(6 * loops.best_safe.fill);
}

/// The steps in `direction` that bring the pawn nearer to the fill of a player's best loop.
int steps_towards_loop(Cell pawn, int direction, const Prospects& prospects) {
  if (prospects.loop.fill == 0) return 0;
  return seen_from(pawn, direction, prospects.loop_box.nearest_to(pawn)).x;
}

void write_rival(const Board& board, const PerSeat<Prospects>& prospects, int seat, int rival,
                 int direction, InputWriter& out) {
  const Player& us = board.state.players[seat];
  const Player& them = board.state.players[rival];
  const Prospects& theirs = prospects[rival];
  const Cell place = seen_from(us.pawn, direction, them.pawn);
  const int apart = distance(us.pawn, them.pawn);
  out.put(8 * place.x);
  out.put(place.x > 0 ? 192 / place.x : 0);
  out.put(96 + 6 * place.y);
  out.put(4 * apart);
  out.put(32 * (6 - apart));
  out.put(96 + them.score - us.score);
  out.put(8 * board.ray(rival, them.pawn, direction).neutral);
  const Ray trail = board.ray(rival, them.pawn, direction + 2);
  out.put(trail.neutral == 0 && trail.wall > 0 ? 32 + 8 * trail.wall : 0);
  out.put(theirs.first_count / 2);
  out.put(theirs.walled_count);

  const Loop& loop = theirs.loop;
  const int approach = steps_towards_loop(us.pawn, direction, theirs);
  out.put(2 * loop.fill);
  out.put(8 * loop.steps);
  out.put(approach > 0 ? 32 + 6 * approach : 0);
  out.put(urgency(loop, theirs.raids[seat]));
  out.put(approach > 0 && theirs.raids[seat] <= loop.steps ? 3 * loop.fill : 0);
  out.put(loop.raid > loop.steps ? 2 * loop.fill : 0);
  out.put(6 * (theirs.raids[seat] - loop.raid));
  out.put(6 * prospects[seat].raids[rival]);

  // A loop that needs more corners shows only in the cells that it has begun to wall in.
  const int to_walled = seen_from(us.pawn, direction, theirs.walled_centre).x;
  out.put(8 * to_walled);
  out.put(to_walled > 0 ? theirs.walled_count : 0);
}

}  // namespace

int legal_actions(const State& state, int seat) {
  const Cell pawn = state.players[seat].pawn;
  int legal = state.neutral.has(pawn) ? 1 << stay : 0;
  for (int direction = 0; direction < 4; ++direction)
    legal |= on_grid(ahead_of(pawn, direction)) ? 1 << direction : 0;
  return legal;
}

void write_inputs(const Board& board, const PerSeat<Prospects>& prospects, int seat,
                  NetworkInput& input) {
  const State& state = board.state;
  const Cell pawn = state.players[seat].pawn;
  const Prospects& ours = prospects[seat];

  // The living rivals, nearest first. Each key is a distance and a seat.
  std::array<int, max_seats> rivals{};
  int rival_count = 0;
  int lead = area;
  int open = area - state.players[seat].score;
  int raid = out_of_reach;
  Bitboard their_walled;
  for (int other = 0; other < state.seats; ++other) {
    if (other == seat) continue;
    const Player& player = state.players[other];
    lead = std::min(lead, state.players[seat].score - player.score);
    open -= player.score;
    if (!player.alive) continue;
    raid = std::min(raid, distance(player.pawn, ours.walled_centre));
    their_walled |= prospects[other].walled;
    const int key = distance(pawn, player.pawn) * max_seats + other;
    int place = rival_count++;
    for (; place > 0 && rivals[place - 1] > key; --place) rivals[place] = rivals[place - 1];
    rivals[place] = key;
  }

  const BoxCounts<1, 3, 6, 11> neutral(state.neutral, pawn);
  const BoxCounts<1, 3, 6, 11> first(ours.first, pawn);
  const BoxCounts<1, 4> owned(state.owned[seat], pawn);
  const BoxCounts<1, 5> walled(ours.walled, pawn);
  const BoxCounts<1, 4, 9> targets(their_walled, pawn);
  const std::array<int, 4> to_neutral = nearest_by_direction(state.neutral, pawn);
  const std::array<int, 4> to_first = nearest_by_direction(ours.first, pawn);

#pragma GCC unroll 4
  for (int direction = 0; direction < 4; ++direction) {
    InputWriter out;
    // 1. The game as a whole.
    out.flag(state.seats == 2);
    out.flag(state.seats == 4);
    out.put(8 * seen_from(pawn, direction, ours.walled_centre).x);
    out.put(6 * (30 - raid));
    out.put(open / 5);
    out.put(2 * (80 - open));
    out.put(128 + lead);
    out.put(std::min(192, 96 + 8 * lead));
    out.put(2 * (60 + state.round - last_round(state.seats)));
    out.put(ours.first_count / 2);
    out.put(ours.walled_count);
    out.flag(state.neutral.has(pawn));

    // 2. The cells, singly near the pawn and in ever larger boxes beyond.
#pragma GCC unroll 3
    for (int forward = 1; forward <= 3; ++forward) {
#pragma GCC unroll 4
      for (int right = 0; right <= 3; ++right) {
        const Cell cell = ahead_of(pawn, direction, forward, right);
        out.flag(holds(state.neutral, cell));
        if (forward < 3 && right < 3) out.flag(holds(state.owned[seat], cell));
      }
    }
    neutral.write(direction, out);
    first.write(direction, out);
    owned.write(direction, out);
    walled.write(direction, out);
    targets.write(direction, out);

    // 3. What lies straight ahead, and the loops that a step that way begins to close.
    const Ray ray = board.ray(seat, pawn, direction);
    const int to_edge = seen_from(pawn, direction, direction < 2 ? Cell{34, 19} : Cell{}).x;
    out.put(8 * ray.neutral);
    out.flag(ray.wall > 0);
    out.put(ray.neutral == 0 ? 10 * ray.wall : 0);
    out.put(6 * to_edge);
    out.put(32 * (4 - to_edge));
    out.put(256 / (1 + to_neutral[direction]));
    out.put(std::min(192, 6 * to_neutral[direction]));
    out.put(256 / (1 + to_first[direction]));
    const int fill = fill_of_step(state, seat, ahead_of(pawn, direction));
    out.put(fill > 0 ? 32 + 2 * fill : 0);
    out.put(12 * steps_towards_loop(pawn, direction, ours));
    out.put(ours.loop.rate() / 2);
    for (const Loops& loops : ours.loops[direction]) write_loops(loops, out);

    // 4. The rivals.
    for (int index = 0; index < rival_count; ++index)
      write_rival(board, prospects, seat, rivals[index] % max_seats, direction, out);
    out.store(input, direction);
  }
}

}  // namespace landgrab::bttc
