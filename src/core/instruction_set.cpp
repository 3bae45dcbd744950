#include "core/instruction_set.hpp"

#include <hwy/targets.h>

namespace landgrab {

std::vector<InstructionSet> instruction_sets() {
  std::vector<InstructionSet> sets;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    std::string name = hwy::TargetName(target);
    if (target == HWY_AVX3) name = "AVX-512";
    if (target == HWY_EMU128) name = "portable";
    sets.push_back({name, target});
  }
  return sets;
}

ForcedInstructionSet::ForcedInstructionSet(const InstructionSet& set) {
  hwy::SetSupportedTargetsForTest(set.id);
}

ForcedInstructionSet::~ForcedInstructionSet() { hwy::SetSupportedTargetsForTest(0); }

}  // namespace landgrab
