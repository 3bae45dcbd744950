// A link is a pair of friendly units. Their territories touch if some circle through both of them
// has its centre on the board and no enemy inside. That is so unless two enemies, one on each side
// of the link, see it under angles that add up to 180 degrees or more. A wall acts like an enemy
// that cannot move.
//
// A link's margin estimates how many days the enemies need to cut it if both friends stand still.
// It is negative for a link that is already cut.

#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

namespace landgrab::voronoi {

/// A unit's place in single precision, of which a vector holds more.
struct Site {
  float x = 0;
  float y = 0;

  friend bool operator==(const Site&, const Site&) = default;
};

inline float distance(Site a, Site b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/// So far away that a unit there threatens no link.
inline constexpr Site off_board{1e4F, 1e4F};

/// A list of sites, by coordinate. The arrays are padded with `off_board` to whole vectors.
struct Sites {
  static constexpr int lanes = 8;

  Site operator[](int index) const { return {x[index], y[index]}; }
  void set(int index, Site site) {
    x[index] = site.x;
    y[index] = site.y;
  }
  void push_back(Site site);
  void clear();

  std::vector<float> x;
  std::vector<float> y;
  int count = 0;
};

/// The widest angles under which enemies see a link: on its left and on its right, and then the
/// same after each enemy has advanced for a few days. An angle is stored as a number that rises
/// from -1 at 0 degrees through 0 at 90 to 1 at 180, and needs no trigonometry.
using Angles = std::array<float, 4>;

/// The angles of the link from `from` to `to`, on a board of `size`.
Angles measure_angles(Site from, Site to, std::span<const Sites* const> enemies, int size);

/// In days.
float margin_of(const Angles& angles);

/// Many links with their angles, laid out so that one more enemy is tried against all at once.
struct Links {
  /// What one more enemy would make of a link's angles.
  struct Threat {
    int link = 0;
    Angles angles{};
  };

  /// The new link's angles must be set before it is used.
  void push_back(Site start, Site end);
  void set(int link, const Angles& measured);
  void clear();

  /// Lists the links for which an enemy on `site` would have, or has, one of the widest angles.
  void find_threatened(Site site, std::vector<Threat>& threats) const;

  Sites from;
  Sites to;
  /// A term that grows with the link's length, and says how fast an angle on it can widen.
  std::vector<float> widening;
  std::array<std::vector<float>, 4> angles;
};

}  // namespace landgrab::voronoi
