#pragma once

#include <gtest/gtest.h>

#include "croft/algorithms/blocks/solid_defects.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/core/hash.hpp"

namespace croft::test {

/// "none", or the first defect or crossing.
inline std::string defect_text(const Solid& solid, FaceContact contact = FaceContact::allowed) {
  std::optional<SolidDefect> defect = find_defect(solid);
  defect = defect ? defect : find_crossing(solid, contact);
  return defect ? defect->text() : "none";
}

/// Whether it is sound, and of that volume and genus.
inline testing::AssertionResult is_solid(const Solid& solid, double volume, int genus = 0) {
  if (const std::string defect = defect_text(solid); defect != "none") {
    return testing::AssertionFailure() << defect;
  }
  if (std::abs(volume_of(solid) - volume) > 1e-6 * (1 + volume) || genus_of(solid) != genus) {
    return testing::AssertionFailure() << "its volume is " << volume_of(solid) << " and its genus " << genus_of(solid)
                                       << ", not " << volume << " and " << genus;
  }
  return testing::AssertionSuccess();
}

/// Both as they are, with nothing joined.
inline Solid side_by_side(Solid first, const Solid& second) {
  for (Face face : second.faces) {
    for (auto& loop : face.loops) {
      std::ranges::for_each(loop, [&](std::uint32_t& vertex) { vertex += first.vertices.size(); });
    }
    first.faces.push_back(face);
  }
  first.vertices.insert(first.vertices.end(), second.vertices.begin(), second.vertices.end());
  return first;
}

/// Seeded numbers, one after another.
struct Dice {
  std::uint64_t state = 0;

  double between(double low, double high) { return low + (high - low) * unit_fraction(mix(state += kGoldenStep)); }
  std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(between(0, static_cast<double>(count))); }
};

}  // namespace croft::test
