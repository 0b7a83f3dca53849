#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "croft/data/solid.hpp"

// Seeded pairs of solids for the tests, and for `./dev fuzz booleans`, which gives many more to another program.

namespace croft::test {

struct RandomPair {
  /// How they are placed: "grid-aligned", "turned", "free", "touching", "nested" or "far".
  std::string_view kind;
  Solid first, second;
  /// Near both.
  Vec3 origin;
};

RandomPair random_pair(std::uint64_t seed);

struct PairVerdict {
  double united = 0, subtracted = 0, intersected = 0;
  /// How far a volume may be out: the area of both solids, times the distance at which faces are flush.
  double slack = 0;
  /// Empty if all three results are sound and their volumes add up.
  std::string fault;
};

PairVerdict judge(const RandomPair& pair);

/// What a result must not have: a defect, a crossing, a sliver, or a vertex that shapes nothing. Empty for none.
std::string result_fault(const Solid& solid);

}  // namespace croft::test
