#include "core/instruction_set.hpp"

#include <hwy/detect_targets.h>

#include <array>

namespace landgrab {
namespace {

struct Kernels {
  const char* name;
  std::int64_t id;
};

/// In the order of KernelVersion.
constexpr std::array<Kernels, 4> all_kernels{
    {{"AVX-512", HWY_AVX3},
     {"AVX2", HWY_AVX2},
     {"SSE4", HWY_SSE4},
     {HWY_ARCH_ARM ? "NEON" : "portable", HWY_STATIC_TARGET}}};

/// Each version needs the features that Highway lets the compiler use for it.
KernelVersion best_kernel_version() {
#if HWY_ARCH_X86
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                    __builtin_cpu_supports("aes");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  if (avx512) return KernelVersion::avx512;
  if (avx2) return KernelVersion::avx2;
  if (sse4) return KernelVersion::sse4;
#endif
  return KernelVersion::baseline;
}

KernelVersion& chosen_kernel_version() {
  static KernelVersion version = best_kernel_version();
  return version;
}

}  // namespace

KernelVersion kernel_version_in_use() { return chosen_kernel_version(); }

std::vector<InstructionSet> instruction_sets() {
  std::vector<InstructionSet> sets;
  for (int version = static_cast<int>(kernel_version_in_use()); version < std::ssize(all_kernels);
       ++version) {
    const auto [name, id] = all_kernels[version];
    const bool is_baseline = version == static_cast<int>(KernelVersion::baseline);
    if (is_baseline || (id & HWY_TARGETS & ~HWY_STATIC_TARGET) != 0) sets.push_back({name, id});
  }
  return sets;
}

ForcedInstructionSet::ForcedInstructionSet(const InstructionSet& set) {
  for (int version = 0; version < std::ssize(all_kernels); ++version) {
    if (all_kernels[version].id == set.id) chosen_kernel_version() = KernelVersion{version};
  }
}

ForcedInstructionSet::~ForcedInstructionSet() { chosen_kernel_version() = best_kernel_version(); }

}  // namespace landgrab
