#pragma once

#include <array>
#include <chrono>
#include <cstdint>

namespace landgrab {

inline constexpr int max_seats = 4;

/// One value for each seat. A game with fewer players leaves the last ones unused.
template <class Value>
using PerSeat = std::array<Value, max_seats>;

/// The owner of a cell that is neutral or disputed.
inline constexpr int nobody = -1;

using Score = std::int64_t;
using Duration = std::chrono::nanoseconds;

inline double in_milliseconds(Duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

inline Duration from_milliseconds(double milliseconds) {
  return std::chrono::round<Duration>(std::chrono::duration<double, std::milli>(milliseconds));
}

/// A cell of a game's grid.
struct Cell {
  int x = 0;
  int y = 0;

  friend bool operator==(const Cell&, const Cell&) = default;
};

}  // namespace landgrab
