#pragma once

#include "croft/algorithms/booleans/partition.hpp"

namespace croft::booleans {

/// Gives each shard of a snapped operand's surface the material of the face that it lies on, cutting those that lie on
/// faces of several.
std::vector<Sheet> with_materials(std::vector<Shard> surface, const Operand& operand, std::span<const Plane> planes);

}  // namespace croft::booleans
