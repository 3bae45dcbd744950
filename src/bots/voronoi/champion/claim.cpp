#include "bots/voronoi/champion/claim.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace landgrab::voronoi {

void DistanceField::measure(const Bitboard& sites, int size) {
  size_ = size;
  for (auto& row : rows_) row.fill(std::numeric_limits<std::int16_t>::max());
  for (int site_x = 0; site_x < size; ++site_x) {
    const Row row = sites.rows[site_x];
    if (row == 0) continue;
    std::array<std::int16_t, max_size> along{};
    int gap = max_size - 1;
    for (int y = 0; y < size; ++y) {
      gap = ((row >> y) & 1) != 0 ? 0 : std::min(gap + 1, max_size - 1);
      along[y] = static_cast<std::int16_t>(gap);
    }
    for (int y = size - 1; y >= 0; --y) {
      gap = std::min<int>(gap + 1, along[y]);
      along[y] = static_cast<std::int16_t>(gap * gap);
    }
    for (int x = 0; x < size; ++x) {
      const int across = (x - site_x) * (x - site_x);
      // Over the whole array, since a fixed length lets the compiler vectorise.
      for (int y = 0; y < max_size; ++y) {
        const auto sum = static_cast<std::int16_t>(along[y] + across);
        rows_[x][y] = rows_[x][y] < sum ? rows_[x][y] : sum;
      }
    }
  }
}

double DistanceField::at(Cell cell) const { return std::sqrt(squared(cell)); }

void ClaimCache::reset(const DistanceField& enemies, Ties ties) {
  enemies_ = &enemies;
  ties_ = ties;
  entries_.assign(enemies.size() * max_size, {});
  pool_.clear();
  // Room for every claim there is, so that none ever moves.
  pool_.reserve(enemies.size() * enemies.size() * enemies.size());
}

// Follows both edges from the unit's row outwards.
void ClaimCache::work_out(Cell unit) {
  const DistanceField& enemies = *enemies_;
  const int size = enemies.size();
  const bool alone = enemies.squared(unit) > 0;
  Entry& entry = entries_[unit.x * max_size + unit.y];
  entry = {static_cast<int>(pool_.size()), static_cast<std::uint8_t>(unit.x), 0};
  const auto stretch = [](int low, int high) {
    return RowSpan{static_cast<std::uint8_t>(low), static_cast<std::uint8_t>(high + 1)};
  };
  if (!alone && ties_ != Ties::taken) {
    if (ties_ == Ties::left) return;
    pool_.push_back(stretch(unit.y, unit.y));
    entry.rows = 1;
    return;
  }
  const int slack = ties_ == Ties::left ? 0 : 1;
  // Moves [low, high] from the last row's stretch to that of row x, if the two touch.
  const auto follow = [&](int x, int& low, int& high) {
    const int across = (x - unit.x) * (x - unit.x) - slack;
    const auto inside = [&](int y) {
      return across + (y - unit.y) * (y - unit.y) < enemies.squared({x, y});
    };
    const int last = std::min(high + 1, size - 1);
    low = std::max(low - 1, 0);
    if (inside(low)) {
      while (low > 0 && inside(low - 1)) --low;
    } else {
      do {
        if (++low > last) return false;
      } while (!inside(low));
    }
    high = last;
    if (inside(high)) {
      while (high < size - 1 && inside(high + 1)) ++high;
    } else {
      while (!inside(--high)) continue;
    }
    return true;
  };

  std::array<RowSpan, max_size> rows;
  int first = unit.x;
  int last = unit.x;
  for (int low = unit.y, high = unit.y; first >= 0 && follow(first, low, high); --first) {
    rows[first] = stretch(low, high);
  }
  for (int low = rows[last].low, high = rows[last].high - 1;
       last + 1 < size && follow(last + 1, low, high);) {
    rows[++last] = stretch(low, high);
  }
  pool_.insert(pool_.end(), rows.begin() + first + 1, rows.begin() + last + 1);
  entry.first = static_cast<std::uint8_t>(first + 1);
  entry.rows = static_cast<std::uint8_t>(last - first);
}

}  // namespace landgrab::voronoi
