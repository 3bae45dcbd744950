#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace landgrab {

struct InstructionSet {
  std::string name;
  std::int64_t id = 0;
};

/// The baseline is what the compiler assumes of every machine: NEON on ARM, and none on x86-64.
enum class KernelVersion { avx512, avx2, sse4, baseline };

KernelVersion kernel_version_in_use();

/// Those that this build has kernels for and this machine can run. The first is the one in use.
std::vector<InstructionSet> instruction_sets();

/// Makes the kernels use one instruction set while it lives. For tests and benchmarks: no other
/// thread may be running a kernel.
class ForcedInstructionSet {
 public:
  explicit ForcedInstructionSet(const InstructionSet& set);
  ~ForcedInstructionSet();
  ForcedInstructionSet(const ForcedInstructionSet&) = delete;
  ForcedInstructionSet& operator=(const ForcedInstructionSet&) = delete;
};

}  // namespace landgrab
