#include "bots/bttc/champion/route.hpp"

#include <algorithm>
#include <cassert>

#include "bttc/geometry.hpp"

namespace landgrab::bttc {
namespace {

Cell clamped(Cell cell) {
  return {std::clamp(cell.x, 0, width - 1), std::clamp(cell.y, 0, height - 1)};
}

Cell cell_near(Cell centre, int spread, Random& random) {
  return clamped(
      {centre.x + random.between(-spread, spread), centre.y + random.between(-spread, spread)});
}

}  // namespace

Route Route::random(Cell pawn, const Bitboard& neutral, Random& random) {
  const auto neutral_near = [&](Cell centre, int spread) {
    Cell cell = cell_near(centre, spread, random);
    for (int attempt = 0; attempt < 12 && !neutral.has(cell); ++attempt)
      cell = cell_near(centre, spread, random);
    return cell;
  };
  const Cell first = random.chance(0.4) ? pawn : neutral_near(pawn, random.between(2, 30));
  const Cell opposite = neutral_near(first, random.between(3, 18));
  const Cell last = random.chance(0.5) ? first : cell_near(first, 10, random);
  Route route;
  if (random.chance(0.5)) route.insert(0, {pawn.x, first.y});
  route.insert(route.count_, first);
  if (random.chance(0.5)) {
    for (const Cell corner : {opposite, last}) route.insert(route.count_, corner);
  } else {
    for (const Cell corner : {Cell{first.x, opposite.y}, Cell{opposite.x, last.y}, last}) {
      route.insert(route.count_, corner);
    }
  }
  route.follow(pawn);
  return route;
}

Route Route::mutated(Cell pawn, Random& random) const {
  Route route = *this;
  const int kind = count_ == 0 ? 0 : random.below(20);
  const int index = random.below(std::max(count_, 1));
  Cell& corner = route.corners_[index];
  const Cell before = index == 0 ? pawn : corners_[index - 1];
  if (kind < 4) {
    const Cell end = count_ == 0 ? pawn : corners_[count_ - 1];
    route.insert(count_, cell_near(end, random.between(1, 12), random));
  } else if (kind < 6) {
    route.insert(index, cell_near(before, random.between(1, 4), random));
  } else if (kind < 7) {
    route.insert(index, {before.x, corner.y});
  } else if (kind < 9) {
    route.erase(index);
  } else {
    const int length = random.chance(0.7) ? 1 : random.between(2, 8);
    const int shift = random.chance(0.5) ? length : -length;
    int Cell::*const axis = random.chance(0.5) ? &Cell::x : &Cell::y;
    // Corners in line with this one may move too, which keeps their wall straight.
    const int line = corner.*axis;
    const bool together = random.chance(0.5);
    for (int other = 0; other < count_; ++other) {
      Cell& moved = route.corners_[other];
      if (other != index && !(together && moved.*axis == line)) continue;
      moved.*axis += shift;
      moved = clamped(moved);
    }
  }
  return route;
}

std::span<const Cell> Route::trace(Cell pawn, Steps& steps) const {
  std::size_t length = 0;
  for (const Cell corner : std::span<const Cell>(corners_).first(count_)) {
    for (int Cell::*axis : {&Cell::x, &Cell::y}) {
      const int step = pawn.*axis < corner.*axis ? 1 : -1;
      while (pawn.*axis != corner.*axis && length < steps.size()) {
        pawn.*axis += step;
        steps[length++] = pawn;
      }
    }
  }
  return {steps.data(), length};
}

void Route::follow(Cell pawn) {
  while (count_ > 0 && corners_[0] == pawn) erase(0);
}

void Route::cut(Cell pawn, int steps) {
  int kept = 0;
  for (int index = 0; index < count_ && steps > 0; ++index) {
    const int leg = distance(pawn, corners_[index]);
    if (leg > 0) corners_[kept++] = pawn = corners_[index];
    steps -= leg;
  }
  count_ = kept;
}

void Route::insert(int index, Cell corner) {
  assert(index >= 0 && index <= count_ && on_grid(corner));
  if (count_ == max_corners) return;
  for (int moved = count_++; moved > index; --moved) corners_[moved] = corners_[moved - 1];
  corners_[index] = corner;
}

void Route::erase(int index) {
  assert(index >= 0 && index < count_);
  --count_;
  for (int moved = index; moved < count_; ++moved) corners_[moved] = corners_[moved + 1];
}

}  // namespace landgrab::bttc
