#pragma once

#include <cstdint>

namespace landgrab {

using Seed = std::int64_t;

/// SplitMix64 with our own distributions, because those of <random> differ between standard
/// libraries and a seed must mean the same game everywhere.
class Random {
 public:
  explicit Random(Seed seed) : state_(mix(static_cast<std::uint64_t>(seed))) {}

  std::uint64_t next() { return mix(state_ += golden_gamma); }

  /// Uniform in [0, bound), for a positive bound. The bias is below bound / 2^64.
  int below(int bound) {
    return static_cast<int>((__uint128_t{next()} * static_cast<std::uint64_t>(bound)) >> 64);
  }

  /// Uniform in [low, high], both included.
  int between(int low, int high) { return low + below(high - low + 1); }

  /// Uniform in [0, 1).
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  double uniform(double low, double high) { return low + (high - low) * fraction(); }

  bool chance(double probability) { return fraction() < probability; }

  /// The seed of an independent stream, so that one consumer's draws never shift another's.
  static Seed derive(Seed seed, std::uint64_t stream) {
    return static_cast<Seed>(mix(Random(seed).next() + mix(stream + golden_gamma)));
  }

 private:
  static constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

}  // namespace landgrab
