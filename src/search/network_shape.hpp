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

/// Collects one direction's inputs in order. Those that are left over are 0.
class InputWriter {
 public:
  void put(int value) {
    assert(count_ < inputs_per_direction);
    values_[count_++] = static_cast<std::int16_t>(value);
  }

  void flag(bool value) { put(value ? activation_unit : 0); }

  /// Clamps each to a byte. That is quicker for all at once than for one at a time.
  void store(NetworkInput& input, int direction) const {
    for (int index = 0; index < inputs_per_direction; ++index) {
      const std::int16_t value = values_[index];
      input.bytes[direction * inputs_per_direction + index] =
          static_cast<std::uint8_t>(value < 0     ? 0
                                    : value > 255 ? 255
                                                  : value);
    }
  }

 private:
  std::array<std::int16_t, inputs_per_direction> values_{};
  int count_ = 0;
};

}  // namespace landgrab
