#include "croft/core/instruction_sets.hpp"

#include <hwy/targets.h>

namespace croft {

std::vector<InstructionSet> instruction_sets() {
  std::vector<InstructionSet> sets;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    sets.push_back({hwy::TargetName(target), target});
  }
  return sets;
}

ForcedInstructionSet::ForcedInstructionSet(const InstructionSet& set) { hwy::SetSupportedTargetsForTest(set.target); }

ForcedInstructionSet::~ForcedInstructionSet() { hwy::SetSupportedTargetsForTest(0); }

}  // namespace croft
