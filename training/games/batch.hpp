// What the training games share: the arrays that they exchange with learner.py, and loops that run
// on the threads of a GPU's block or, on a processor, one step after the other.

#pragma once

#include <array>
#include <cstdint>

#include "core/random.hpp"
#include "search/network_shape.hpp"

namespace landgrab::training {

/// One number for each of the network's values.
using PerValue = std::array<float, 2>;

/// Where an agent stands, for sharing advantages with its team.
struct Place {
  float x;
  float y;
  float range;
  int first_row;
  int end_row;
};

/// What `Batch::next` holds for an agent whose game or life is over, and for one whose game was
/// dropped before its end.
inline constexpr int ended = -1;
inline constexpr int given_up = -2;

/// Each row is one agent at one step. The arrays are indexed by `at`. Keep the members in the order
/// of `Batch.pointers` in batch.py.
struct Batch {
  std::int64_t at(int step, int row) const { return step * rows + row; }

  std::int64_t rows;
  std::int64_t seed;
  /// The games' own memory, which starts as zeros.
  void* games;
  /// The share of the training that is done.
  const float* progress;
  /// Sums that the trainer prints.
  float* totals;
  /// By step: the rows in use.
  int* used;

  NetworkInput* inputs;
  /// A bit for each action, or 0 in a row that is not in use.
  int* legal;
  /// How much each value's advantage counts.
  PerValue* mix;
  Place* places;

  int* actions;
  PerValue* rewards;
  /// The agent's row at the next step.
  int* next;
  const float* advantages;
  float* shared_advantages;
};

#ifdef __CUDACC_RTC__

/// Calls `visit` for each index below `count`, in any order, and waits for all to finish.
template <class Visit>
void in_parallel(int count, Visit visit) {
  for (int index = threadIdx.x; index < count; index += blockDim.x) visit(index);
  __syncthreads();
}

template <class Number>
Number fetch_add(Number& sum, Number term) {
  return atomicAdd(&sum, term);
}

#define LANDGRAB_BLOCK_MEMORY __shared__
#define LANDGRAB_KERNEL(name, function)                                               \
  extern "C" __global__ void name(const landgrab::training::Batch* batch, int step) { \
    function(*batch, step, blockIdx.x);                                               \
  }

#else

template <class Visit>
void in_parallel(int count, Visit visit) {
  for (int index = 0; index < count; ++index) visit(index);
}

template <class Number>
Number fetch_add(Number& sum, Number term) {
  const Number before = sum;
  sum += term;
  return before;
}

#define LANDGRAB_BLOCK_MEMORY static
#define LANDGRAB_KERNEL(name, function)                                                \
  extern "C" void name(const landgrab::training::Batch* batch, int step, int blocks) { \
    for (int block = 0; block < blocks; ++block) function(*batch, step, block);        \
  }

#endif

/// The random numbers for one game's step. `uses` counts that game's earlier calls.
inline Random random_for(const Batch& batch, int game, int& uses) {
  return Random(Random::derive(Random::derive(batch.seed, game), uses++));
}

}  // namespace landgrab::training
