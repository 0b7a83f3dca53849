#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace croft {

/// One of the forms in which every vector kernel is compiled. All give the same bits.
struct InstructionSet {
  std::string name;
  std::int64_t target = 0;
};

/// Those that this processor runs, best first. Kernels use the first.
std::vector<InstructionSet> instruction_sets();

/// While it lives, all kernels in the process use one instruction set. For tests, benchmarks and `verify`.
class ForcedInstructionSet {
 public:
  explicit ForcedInstructionSet(const InstructionSet& set);
  ~ForcedInstructionSet();
  ForcedInstructionSet(const ForcedInstructionSet&) = delete;
  ForcedInstructionSet& operator=(const ForcedInstructionSet&) = delete;
};

}  // namespace croft
