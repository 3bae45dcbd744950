// A small neural network in whole numbers, which gives the same bits on every machine. It also goes
// into `landgrab export`, so it must compile as C++17 and use no library.

#pragma once

#include <cmath>
#include <istream>
#include <vector>

#include "search/network_shape.hpp"

namespace landgrab {

using NetworkOutput = std::array<std::array<float, outputs_per_direction>, direction_count>;

/// The mean of one output over the directions, for what does not depend on a direction.
inline float pooled(const NetworkOutput& output, int index) {
  return (output[0][index] + output[1][index] + output[2][index] + output[3][index]) / 4;
}

/// Close to exp(-x) for x >= 0. Unlike std::exp, it gives the same bits with every C library.
inline float decay(float x) {
  float power = 1 + std::min(x, 60.0F) / 1024;
  for (int squaring = 0; squaring < 10; ++squaring) power *= power;
  return 1 / power;
}

/// Turns logits into chances. `legal` has a bit for each one that may be above 0.
template <std::size_t count>
void softmax(std::array<float, count>& logits, int legal) {
  float top = -1e9F;
  for (std::size_t index = 0; index < count; ++index)
    top = (legal >> index & 1) != 0 ? std::max(top, logits[index]) : top;
  float total = 0;
  for (std::size_t index = 0; index < count; ++index)
    total += logits[index] = (legal >> index & 1) != 0 ? decay(top - logits[index]) : 0;
  for (float& chance : logits) chance /= total;
}

/// The index that a number from 0 to 1 picks, if each has its chance.
template <std::size_t count>
int pick(const std::array<float, count>& chances, double draw) {
  int picked = 0;
  for (std::size_t index = 0; index < count && draw >= 0; draw -= chances[index++])
    picked = chances[index] > 0 ? static_cast<int>(index) : picked;
  return picked;
}

/// The first layer sees one direction's inputs. Each of the next three sees the neurons of all four
/// directions, its own first. The last turns one direction's neurons into its outputs.
class Network {
 public:
  /// Reads what follows the first line of a weights file: the largest weight, and then for each
  /// neuron its scale, its weights as letters, and its bias. Throws InputError.
  explicit Network(std::istream& text);

  /// Defined in network_kernel.cpp.
  NetworkOutput evaluate(const NetworkInput& input) const;

  struct alignas(64) Layer {
    /// By group of four inputs, neuron, and input in the group.
    std::array<std::int8_t, direction_count * neurons_per_direction * neurons_per_direction>
        weights{};
    std::array<float, neurons_per_direction> scales{};
    std::array<float, neurons_per_direction> biases{};
    int inputs = 0;
    /// Whether the sum of any eight products fits 16 bits.
    bool has_small_weights = false;
  };

 private:
  std::vector<Layer> layers_;
};

}  // namespace landgrab
