#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "croft/core/error.hpp"
#include "croft/data/solid.hpp"

namespace croft {

/// Faces this near to one plane count as flush.
inline constexpr Metres kFlushDistance = 1e-4;

enum class BooleanOperation { unite, subtract, intersect };

/// One link of a chain, which starts from empty space. It acts on what the steps before it have made.
struct BooleanStep {
  BooleanOperation operation = BooleanOperation::unite;
  /// Null for a group.
  std::shared_ptr<const Solid> solid;
  /// A chain of its own, whose result acts as one solid.
  std::vector<BooleanStep> group;
  /// For errors: what the user calls it, such as `block "door"`, and where it is written.
  std::string name;
  Location where;
};

/// The result of a chain, decided exactly on snapped planes and rounded once. It is closed, and may be empty or in
/// several pieces. Neighbouring faces of one plane and material are one face, and each keeps the material of the solid
/// it came from; where faces are flush, of the later one. Throws an Error that says where, if a solid is open, crosses
/// itself or is too large.
Solid boolean_of(std::span<const BooleanStep> steps);

/// The union of `solids`, minus the union of `cutters`.
Solid union_minus(std::span<const Solid> solids, std::span<const Solid> cutters = {});

Solid union_of(const Solid& first, const Solid& second);
Solid difference_of(const Solid& first, const Solid& second);
Solid intersection_of(const Solid& first, const Solid& second);

/// The parts that no edge joins, each with the cavities inside it.
std::vector<Solid> connected_solids(const Solid& solid);

}  // namespace croft
