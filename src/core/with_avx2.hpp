// Lets plain code use AVX2 and the instructions that count and scan bits, which came with it.

#pragma once

#include "core/instruction_set.hpp"

namespace landgrab {

/// Everything that `work` calls is inlined, so that the compiler may use them throughout.
template <class Work>
#ifdef __x86_64__
[[gnu::flatten, gnu::target("avx2,popcnt,bmi,bmi2,lzcnt")]]
#endif
void run_with_avx2(Work work) {
  work();
}

template <class Work>
void with_avx2_if_present(Work work) {
  uses_avx2() ? run_with_avx2(work) : work();
}

}  // namespace landgrab
