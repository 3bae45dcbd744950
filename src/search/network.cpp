#include "search/network.hpp"

#include <cstring>
#include <sstream>
#include <string>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace landgrab {
namespace {

using Layer = Network::Layer;
constexpr int neurons = neurons_per_direction;
using Sums = std::array<std::array<std::int32_t, neurons>, direction_count>;

// Each `multiply` finds all directions' sums. A direction's inputs start `stride` after the last's.

void multiply_portably(const Layer& layer, const std::uint8_t* inputs, int stride, Sums& sums) {
  sums = {};
  for (auto& totals : sums) {
    for (int first = 0; first < layer.inputs; first += 4) {
      const std::uint8_t* in = inputs + first;
      const std::int8_t* weight = &layer.weights[first * neurons];
      for (std::int32_t& total : totals) {
        total += in[0] * weight[0] + in[1] * weight[1] + in[2] * weight[2] + in[3] * weight[3];
        weight += 4;
      }
    }
    inputs += stride;
  }
}

template <class Multiply>
NetworkOutput run_layers(const std::vector<Layer>& layers, const NetworkInput& input,
                         Multiply multiply) {
  alignas(64) Sums sums;
  // Twice over, so that each direction finds all four in a row, its own first.
  alignas(64) std::array<std::uint8_t, 2 * direction_count * neurons> active{};
  multiply(layers[0], input.bytes.data(), inputs_per_direction, sums);
  for (std::size_t index = 1; index < layers.size(); ++index) {
    const Layer& done = layers[index - 1];
    for (int direction = 0; direction < direction_count; ++direction) {
      for (int neuron = 0; neuron < neurons; ++neuron) {
        const float sum = static_cast<float>(sums[direction][neuron]) * done.scales[neuron];
        const auto level = static_cast<int>(sum + done.biases[neuron]);
        active[direction * neurons + neuron] = static_cast<std::uint8_t>(level < 0     ? 0
                                                                         : level > 255 ? 255
                                                                                       : level);
      }
    }
    std::memcpy(&active[active.size() / 2], active.data(), active.size() / 2);
    multiply(layers[index], active.data(), neurons, sums);
  }
  NetworkOutput output;
  const Layer& last = layers.back();
  for (int direction = 0; direction < direction_count; ++direction) {
    for (int index = 0; index < outputs_per_direction; ++index) {
      const float sum = static_cast<float>(sums[direction][index]) * last.scales[index];
      output[direction][index] = (sum + last.biases[index] - 0.5F) / activation_unit;
    }
  }
  return output;
}

#ifdef __x86_64__
std::int32_t four_from(const std::uint8_t* bytes) {
  std::int32_t four = 0;
  std::memcpy(&four, bytes, 4);
  return four;
}

// The arrays are plain ones, since a template would drop the vectors' alignment.
// NOLINTBEGIN(modernize-avoid-c-arrays)

[[gnu::target("avx2")]] void multiply_avx2(const Layer& layer, const std::uint8_t* inputs,
                                           int stride, Sums& sums) {
  for (int neuron = 0; neuron < neurons; neuron += 16) {
    __m256i totals[8]{};
    for (int first = 0; first < layer.inputs; first += 4) {
      const auto* weights =
          reinterpret_cast<const __m256i*>(&layer.weights[first * neurons + 4 * neuron]);
#pragma GCC unroll 8
      for (int index = 0; index < 8; ++index) {
        const __m256i four = _mm256_set1_epi32(four_from(inputs + index / 2 * stride + first));
        // No weight is beyond 45, so a pair's sum cannot saturate.
        const __m256i pairs = _mm256_maddubs_epi16(four, weights[index % 2]);
        totals[index] =
            _mm256_add_epi32(totals[index], _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
      }
    }
#pragma GCC unroll 8
    for (int index = 0; index < 8; ++index)
      _mm256_store_si256(reinterpret_cast<__m256i*>(&sums[index / 2][neuron + index % 2 * 8]),
                         totals[index]);
  }
}

[[gnu::target("avx512bw,avx512vnni")]] void multiply_vnni(const Layer& layer,
                                                          const std::uint8_t* inputs, int stride,
                                                          Sums& sums) {
  __m512i totals[16]{};
  for (int first = 0; first < layer.inputs; first += 4) {
    const auto* weights = reinterpret_cast<const __m512i*>(&layer.weights[first * neurons]);
#pragma GCC unroll 16
    for (int index = 0; index < 16; ++index) {
      const __m512i four = _mm512_set1_epi32(four_from(inputs + index / 4 * stride + first));
      totals[index] = _mm512_dpbusd_epi32(totals[index], four, weights[index % 4]);
    }
  }
#pragma GCC unroll 16
  for (int index = 0; index < 16; ++index)
    _mm512_store_si512(&sums[index / 4][index % 4 * 16], totals[index]);
}

// NOLINTEND(modernize-avoid-c-arrays)

[[gnu::flatten, gnu::target("avx2")]] NetworkOutput run_avx2(const std::vector<Layer>& layers,
                                                             const NetworkInput& input) {
  return run_layers(layers, input, multiply_avx2);
}

[[gnu::flatten, gnu::target("avx512bw,avx512vnni")]] NetworkOutput run_vnni(
    const std::vector<Layer>& layers, const NetworkInput& input) {
  return run_layers(layers, input, multiply_vnni);
}
#endif

}  // namespace

Network::Kernel Network::fastest_kernel() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni"))
    return avx512_vnni;
  if (__builtin_cpu_supports("avx2")) return avx2;
#endif
  return portable;
}

Network::Network(std::string_view text, Kernel kernel) : layers_(5), kernel_(kernel) {
  std::istringstream lines{std::string(text)};
  int largest = 0;
  lines >> largest;
  const int base = 2 * largest + 1;
  const int in_a_pair = base * base * base <= 91 * 91 ? 3 : 2;
  for (Layer& layer : layers_) {
    const bool is_last = &layer == &layers_.back();
    layer.inputs = &layer == layers_.data() ? inputs_per_direction
                   : is_last                ? neurons
                                            : direction_count * neurons;
    for (int neuron = 0; neuron < (is_last ? outputs_per_direction : neurons); ++neuron) {
      int scale = 0;
      int bias = 0;
      std::string letters;
      lines >> scale >> letters >> bias;
      assert(lines && static_cast<int>(letters.size()) / 2 * in_a_pair >= layer.inputs);
      for (int index = 0, digits = 0; index < layer.inputs; ++index, digits /= base) {
        const int pair = index / in_a_pair * 2;
        if (index % in_a_pair == 0) digits = 91 * (letters[pair] - '#') + letters[pair + 1] - '#';
        layer.weights[index / 4 * 4 * neurons + 4 * neuron + index % 4] =
            static_cast<std::int8_t>(digits % base - largest);
      }
      layer.scales[neuron] = static_cast<float>(scale) / 65536;
      // The half makes a conversion round to the nearest.
      layer.biases[neuron] = static_cast<float>(bias * activation_unit) / 256 + 0.5F;
    }
  }
}

NetworkOutput Network::evaluate(const NetworkInput& input) const {
#ifdef __x86_64__
  if (kernel_ == avx512_vnni) return run_vnni(layers_, input);
  if (kernel_ == avx2) return run_avx2(layers_, input);
#endif
  return run_layers(layers_, input, multiply_portably);
}

}  // namespace landgrab
