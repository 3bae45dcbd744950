// The multiplications without Highway: for AVX2, which CodinGame's machines have, and in plain C++.

#include "core/with_avx2.hpp"
#include "search/network_layers.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace landgrab {

inline void multiply_plainly(const Network::Layer& layer, const std::uint8_t* inputs, int stride,
                             NeuronSums& sums) {
  sums = {};
  for (auto& totals : sums) {
    for (int index = 0; index < layer.inputs * neurons_per_direction; ++index)
      totals[index / 4 % 64] += inputs[index / 256 * 4 + index % 4] * layer.weights[index];
    inputs += stride;
  }
}

#ifdef __x86_64__
// Only small weights fit into the file, so eight products are summed in 16 bits.
[[gnu::target("avx2")]] inline void multiply_with_avx2(const Network::Layer& layer,
                                                       const std::uint8_t* inputs, int stride,
                                                       NeuronSums& sums) {
  for (auto& row : sums) {
    __m256i totals[8]{};
    for (int first = 0; first < layer.inputs; first += 16) {
      const auto* weights = reinterpret_cast<const __m256i*>(&layer.weights[first * 64]);
#pragma GCC unroll 8
      for (int column = 0; column < 8; ++column) {
        __m256i pairs{};
#pragma GCC unroll 4
        for (int group = 0; group < 4; ++group) {
          const __m256i four = _mm256_set1_epi32(four_from(inputs + first + 4 * group));
          pairs = _mm256_add_epi16(pairs, _mm256_maddubs_epi16(four, weights[8 * group + column]));
        }
        totals[column] =
            _mm256_add_epi32(totals[column], _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
      }
    }
    std::memcpy(row.data(), totals, sizeof totals);
    inputs += stride;
  }
}
#endif

inline NetworkOutput Network::evaluate(const NetworkInput& input) const {
#ifdef __x86_64__
  if (uses_avx2() && layers_[0].has_small_weights) {
    NetworkOutput output;
    run_with_avx2([&] { output = run_layers(layers_, input, multiply_with_avx2); });
    return output;
  }
#endif
  return run_layers(layers_, input, multiply_plainly);
}

}  // namespace landgrab
