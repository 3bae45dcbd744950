#include "search/network.hpp"

#include <string>

#include "core/error.hpp"

namespace landgrab {
namespace {

/// Two products of a byte and a weight must fit 16 bits.
constexpr int weight_limit = 45;

bool read_number(std::istream& text, int& number, int low, int high) {
  return text >> number && number >= low && number <= high;
}

/// Each two letters are a number in base 91, whose digits in a smaller base are weights. Returns
/// whether the text holds a neuron.
bool read_neuron(std::istream& text, int largest, int neuron, Network::Layer& layer) {
  constexpr int limit = 1 << 20;
  const int base = 2 * largest + 1;
  const int in_a_pair = base * base * base <= 91 * 91 ? 3 : 2;
  int scale = 0;
  int bias = 0;
  std::string letters;
  if (!read_number(text, scale, 0, limit) || !(text >> letters) ||
      !read_number(text, bias, -limit, limit) ||
      static_cast<int>(letters.size()) != (layer.inputs + in_a_pair - 1) / in_a_pair * 2)
    return false;
  for (const char letter : letters) {
    if (letter < '#' || letter >= '#' + 91) return false;
  }
  for (int first = 0; first < layer.inputs; first += in_a_pair) {
    const int pair = first / in_a_pair * 2;
    int digits = 91 * (letters[pair] - '#') + letters[pair + 1] - '#';
    for (int index = first; index < std::min(first + in_a_pair, layer.inputs); ++index) {
      layer.weights[index / 4 * 4 * neurons_per_direction + 4 * neuron + index % 4] =
          static_cast<std::int8_t>(digits % base - largest);
      digits /= base;
    }
    if (digits != 0) return false;
  }
  layer.scales[neuron] = static_cast<float>(scale) / 65536;
  // The half makes a conversion round to the nearest.
  layer.biases[neuron] = static_cast<float>(bias * activation_unit) / 256 + 0.5F;
  return true;
}

}  // namespace

Network::Network(std::istream& text) : layers_(5) {
  int largest = 0;
  if (!read_number(text, largest, 1, weight_limit))
    throw InputError("the largest weight must be from 1 to {}", weight_limit);
  int count = 0;
  for (Layer& layer : layers_) {
    const bool is_last = &layer == &layers_.back();
    layer.inputs = &layer == layers_.data() ? inputs_per_direction
                   : is_last                ? neurons_per_direction
                                            : direction_count * neurons_per_direction;
    layer.has_small_weights = 8 * 255 * largest < 1 << 15;
    for (int neuron = 0; neuron < (is_last ? outputs_per_direction : neurons_per_direction);
         ++neuron) {
      ++count;
      if (!read_neuron(text, largest, neuron, layer))
        throw InputError("neuron {} is missing or damaged", count);
    }
  }
  if (std::string rest; text >> rest) throw InputError("text follows the {} neurons", count);
}

}  // namespace landgrab
