// The sizes of the grandmasters' neural networks. Both games look the same after a quarter turn, so
// a network sees a position once for each of four directions, and uses the same weights for each.

#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>

namespace landgrab {

/// In the order +x, +y, -x, -y, so that each direction's right is the next one.
inline constexpr int direction_count = 4;

inline constexpr int inputs_per_direction = 192;
inline constexpr int neurons_per_direction = 64;
inline constexpr int outputs_per_direction = 16;

/// Inputs and neurons are bytes, in which this number stands for 1.
inline constexpr int activation_unit = 64;

struct alignas(16) NetworkInput {
  std::array<std::uint8_t, direction_count * inputs_per_direction> bytes;
};

/// Writes one direction's inputs in order. Those that are left over stay as they were.
class InputWriter {
 public:
  InputWriter(NetworkInput& input, int direction)
      : next_(&input.bytes[direction * inputs_per_direction]), end_(next_ + inputs_per_direction) {}

  /// The value is clamped to a byte.
  void put(int value) {
    assert(next_ < end_);
    *next_++ = static_cast<std::uint8_t>(std::min(std::max(value, 0), 255));
  }

  void flag(bool value) { put(value ? activation_unit : 0); }

 private:
  std::uint8_t* next_;
  [[maybe_unused]] std::uint8_t* end_;
};

}  // namespace landgrab
