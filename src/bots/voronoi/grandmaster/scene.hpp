// A position as the grandmaster's network needs it: each unit with its neighbours, and with its
// risk of being cut off.

#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "core/seats.hpp"

namespace landgrab::voronoi {

/// A place or an offset, in single precision.
struct Vector {
  float squared() const { return x * x + y * y; }
  float length() const { return std::sqrt(squared()); }
  /// The zero vector stays zero.
  Vector unit() const { return *this * (1 / (length() + 1e-6F)); }

  /// Forward (x) and to the right (y) of one of the four directions.
  Vector facing(int direction) const {
    const Vector turned = direction % 2 == 0 ? *this : Vector{y, -x};
    return direction % 4 < 2 ? turned : turned * -1;
  }

  Vector operator+(Vector other) const { return {x + other.x, y + other.y}; }
  Vector operator-(Vector other) const { return {x - other.x, y - other.y}; }
  Vector operator*(float factor) const { return {x * factor, y * factor}; }
  float dot(Vector other) const { return x * other.x + y * other.y; }

  float x;
  float y;
};

/// The compass has 8 sectors and 16 headings, both counted from +x towards +y.
inline constexpr int sector_count = 8;
inline constexpr int heading_count = 16;

int sector_of(Vector offset);
Vector unit_heading(int heading);

struct SceneUnit {
  /// Today only its cell counts, but its place in the cell decides where it can be tomorrow.
  Vector site() const {
    const auto blend = [](float at) {
      return (at + static_cast<float>(static_cast<int>(at)) + 0.5F) / 2;
    };
    return {blend(place.x), blend(place.y)};
  }

  Vector place;
  /// Its last move.
  Vector velocity;
  int seat;
};

/// How far a unit's cells reach along each heading. Each number is 1 over a distance, or 0.
struct Outline {
  /// To where an enemy is nearer than the unit, to where a friend is, and to the wall.
  std::array<float, heading_count> enemy;
  std::array<float, heading_count> ally;
  std::array<float, heading_count> wall;
};

struct Surroundings {
  /// The nearest in each sector, or -1.
  std::array<std::int16_t, sector_count> allies;
  std::array<std::int16_t, sector_count> enemies;
  /// The risk that enemies cut the unit off from each of those allies.
  std::array<float, sector_count> link_risks;
  std::int16_t nearest_enemy;
  /// The next unit on its safest path home, or -1 if that is straight home.
  std::int16_t parent;
  /// The risk of that path, and of its first link.
  float risk;
  float first_risk;
  /// The units whose safest path passes through this one.
  int dependents;
  /// The share of the headings on which its cells meet a friend's, and the number of those cells.
  float support;
  float area;
};

struct HomeWatch {
  Vector place;
  /// The owner's nearest unit, and the nearest enemy.
  int guard;
  int intruder;
  float guard_range;
  float second_guard_range;
  float intruder_range;
};

struct Scene {
  int count() const { return first[max_seats]; }

  /// Works out `around` and `homes` from the other members.
  void survey();

  /// Needs the unit's neighbours.
  Outline outline(int unit) const;

  /// In order of seat. A player with no army has a unit at home, which stands for its next recruit.
  std::vector<SceneUnit> units;
  std::vector<Surroundings> around;
  /// The index of each seat's first unit, and then the number of units.
  std::array<int, max_seats + 1> first;
  /// The armies' true sizes.
  PerSeat<int> armies;
  PerSeat<HomeWatch> homes;
  float size;
  int days_left;
  int spawn;
  /// The units that each player has been given.
  int spawned;

 private:
  void watch_home(int seat);
  void find_neighbours(int unit);
  void measure_links(int unit);
  bool shorten_path(int unit);
};

}  // namespace landgrab::voronoi
