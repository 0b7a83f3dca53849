#include "croft/algorithms/blocks/block_shapes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/blocks/solid_primitives.hpp"
#include "croft/core/error.hpp"

namespace croft {
namespace {

Solid arch_from(const BlockShape& shape) {
  const Metres most = std::min(shape.size.x / 2, shape.size.z);
  const Metres thickness = shape.thickness.value_or(std::min(shape.size.x, shape.size.z) / 5);
  if (thickness < kSolidTolerance || thickness > most - kSolidTolerance) {
    throw Error(fmt::format("an arch of that size needs a thickness between 0 and {} m; give one", most));
  }
  return arch_solid(shape.size, (shape.sides + 1) / 2, thickness);
}

}  // namespace

Solid solid_from(const BlockShape& shape) {
  constexpr Metres kLeastSize = 0.001, kUsualRise = 0.18;
  const Vec3 size = shape.size;
  if (!(std::min({size.x, size.y, size.z}) >= kLeastSize)) {
    throw Error(fmt::format("a block is at least {} m each way; give a larger size", kLeastSize));
  }
  const auto usual_steps =
      static_cast<int>(std::clamp<double>(std::round(size.z / kUsualRise), 1, BlockShape::kMostSteps));
  switch (shape.kind) {
    case BlockShape::Kind::cylinder:
      return cylinder_solid(size, shape.sides);
    case BlockShape::Kind::cone:
      return cone_solid(size, shape.sides);
    case BlockShape::Kind::sphere:
      return sphere_solid(size, shape.sides);
    case BlockShape::Kind::ramp:
      return ramp_solid(size);
    case BlockShape::Kind::stairs:
      return stairs_solid(size, shape.steps.value_or(usual_steps));
    case BlockShape::Kind::arch:
      return arch_from(shape);
    default:
      return box_solid(size);
  }
}

}  // namespace croft
