#include "bots/voronoi/march.hpp"

namespace landgrab::voronoi {
namespace {

/// A soldier this near its post goes straight, and one further off keeps to our territory.
constexpr int near_post = 5;

Bitboard square_around(Cell centre, int radius, int size) {
  const auto edge = [size](int y) { return static_cast<std::uint8_t>(std::clamp(y, 0, size)); };
  Bitboard cells{};
  for (int x = edge(centre.x - radius); x < edge(centre.x + radius + 1); ++x) {
    cells.rows[x] = Stretch{edge(centre.y - radius), edge(centre.y + radius + 1)}.cells();
  }
  return cells;
}

bool is_clear(Point from, Point to, const Bitboard& ours) {
  for (double way = 2; way < distance(from, to) - near_post; way += 2) {
    if (!ours.has(advanced(from, to, way).cell())) return false;
  }
  return true;
}

/// Where to head for now. If the straight way is not ours, a wave from the post finds one that is.
Point aim_of(const Soldier& soldier, const Bitboard& ours, int size) {
  if (soldier.course) return *soldier.course;
  const Point post = centre_of(soldier.post);
  if (is_clear(soldier.place, post, ours)) return post;
  const Cell from = soldier.place.cell();
  const Bitboard around = square_around(from, 2, size);
  Bitboard wave = square_around(soldier.post, near_post - 2, size);
  for (int step = 0; step < 2 * size; ++step) {
    Row above = 0;
    Row grown = 0;
    for (int x = 0; x < size; ++x) {
      const Row here = wave.rows[x];
      const Row beside = above | (x + 1 < size ? wave.rows[x + 1] : 0);
      // Without diagonals every other step, the wave is nearly round.
      const Row reached =
          (step % 2 == 0 ? widened(here | beside) : widened(here) | beside) & ours.rows[x];
      grown |= reached & ~here;
      wave.rows[x] |= reached;
      above = here;
    }
    for (int x = std::max(from.x - 2, 0); x <= std::min(from.x + 2, size - 1); ++x) {
      if (const Row met = wave.rows[x] & around.rows[x]; met != 0)
        return centre_of({x, first_cell(met)});
    }
    if (grown == 0) break;
  }
  return post;
}

}  // namespace

std::vector<Point> March::steps(const View& view, Outlook& tomorrow, const Stakes& stakes,
                                const Roster& roster) {
  size_ = view.state.rules().size;
  stakes_ = &stakes;
  const Bitboard& ours = view.state.territory().controlled[view.seat];
  std::vector<Point> steps;
  std::vector<Point> aims;
  for (const Soldier& soldier : roster.soldiers) {
    steps.push_back(soldier.place);
    aims.push_back(aim_of(soldier, ours, size_));
  }

  // First from the rear, so that supports move up before those who depend on them. Then from the
  // front, where each can now answer what the others have chosen.
  std::vector<int> order = roster.searched;
  for (const bool is_first : {true, false}) {
    std::ranges::reverse(order);
    std::vector<std::optional<Cell>> cells;
    for (const int index : order) cells.emplace_back(steps[index].cell());
    formation_.begin(view, tomorrow, stakes, cells);
    for (const int index : order) {
      const Soldier& soldier = roster.soldiers[index];
      const bool in_contact = tomorrow.expected_field.at(soldier.place.cell()) < near_post;
      if (is_first || in_contact) {
        formation_.lift();
        steps[index] = best_step(soldier, aims[index], in_contact || !soldier.is_reserve);
      }
      formation_.place(steps[index].cell());
    }
  }
  formation_.lift();
  const Point home = centre_of(view.state.rules().home(view.seat));
  for (const int index : roster.followers)
    steps[index] = following_step(roster.soldiers[index], aims[index], home);
  return steps;
}

// The point of the cell that is within one move and nearest to the aim, or close to that.
Point March::entry(Point from, Cell cell, Point aim) const {
  if (weights_.inside == 0) return centre_of(cell);
  const Point wanted = nearest_in(cell, advanced(from, aim));
  if (distance(from, wanted) <= 1) return wanted;
  const Point door = nearest_in(cell, from);
  const Point along = wanted - door;
  const double length = dot(along, along);
  if (length < 1e-12) return door;
  const double lean = dot(door - from, along);
  const double room = std::max(0.0, 1 - dot(door - from, door - from));
  return door + along * ((std::sqrt(lean * lean + length * room) - lean) / length);
}

Point March::best_step(const Soldier& soldier, Point aim, bool thorough) {
  const Point from = soldier.place;
  const double pull = std::min(std::max(weights_.pull * soldier.gain, 2.0), stakes_->unit / 5);
  const Point straight = advanced(from, aim);
  if (soldier.course && formation_.gain(straight.cell()) >= 0) return straight;
  if (!thorough) {
    const double gain = formation_.gain(straight.cell());
    if (gain >= 0 && gain + pull >= formation_.gain(from.cell())) return straight;
  }
  Point best = from;
  double best_worth = -std::numeric_limits<double>::infinity();
  for_each_cell_in_reach(from, size_, [&](Cell cell) {
    const Point step = advanced(from, entry(from, cell, aim));
    const double worth = formation_.gain(step.cell()) - pull * distance(step, aim);
    if (worth <= best_worth) return;
    best = step;
    best_worth = worth;
  });
  return best;
}

Point March::following_step(const Soldier& soldier, Point aim, Point home) const {
  Point best = advanced(soldier.place, aim);
  if (formation_.is_safe(best.cell())) return best;
  best = advanced(soldier.place, home);
  double least = std::numeric_limits<double>::infinity();
  for_each_cell_in_reach(soldier.place, size_, [&](Cell cell) {
    const Point step = advanced(soldier.place, entry(soldier.place, cell, aim));
    if (!formation_.is_safe(step.cell()) || distance(step, aim) >= least) return;
    best = step;
    least = distance(step, aim);
  });
  return best;
}

}  // namespace landgrab::voronoi
