#pragma once

#include "croft/algorithms/blocks/solid_primitives.hpp"
#include "croft/algorithms/booleans/booleans.hpp"
#include "croft/core/maths.hpp"
#include "support/random_booleans.hpp"
#include "support/solid_checks.hpp"

namespace croft::test {

inline Solid box_between(Vec3 low, Vec3 high, std::string material = "") {
  Solid box = transformed(box_solid(high - low), {.shift = {(low.x + high.x) / 2, (low.y + high.y) / 2, low.z}});
  box.materials = {{.name = std::move(material)}};
  return box;
}

inline Solid turned_by(const Solid& solid, Vec3 degrees, Vec3 shift = {}) {
  return transformed(solid, Affine::from(shift, from_angles(degrees), {1, 1, 1}));
}

inline Solid in_floats(Solid solid) {
  std::ranges::for_each(solid.vertices, [](Vec3& vertex) { vertex = to_vec3(to_float3(vertex)); });
  return solid;
}

inline BooleanStep step_of(BooleanOperation operation, Solid solid) {
  return {.operation = operation, .solid = std::make_shared<const Solid>(std::move(solid))};
}

inline double area_in(const Solid& solid, std::string_view material) {
  double area = 0;
  for (const Face& face : solid.faces) {
    area += solid.materials[face.material].name == material ? length(area_vector(solid, face)) : 0;
  }
  return area;
}

}  // namespace croft::test
