#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/nodes/solid_editing.hpp"

namespace croft::nodes::slice {
namespace {

constexpr Param<Vec3> kThrough{
    "through", "A place on the plane.", {.min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};
constexpr Param<Vec3> kNormal{"normal", "Square to the plane, towards its front.", {.initial = {0, 0, 1}}};
constexpr Output<Meshes> kBack{"back", "What is behind the plane, closed at the cut."};
constexpr Output<Meshes> kFront{"front", "What is in front of it."};

Solid part_behind(const Solid& solid, const SlicePlane& plane) {
  const auto reaches = [&](Vec3 way) {
    return std::ranges::any_of(solid.vertices,
                               [&](Vec3 vertex) { return dot(vertex - plane.through, way) > kSolidTolerance; });
  };
  const Vec3 forwards = normalized(plane.normal);
  if (!reaches(-forwards)) {
    return {};
  }
  return reaches(forwards) ? with_flat_faces(slice_solid(solid, plane, SliceKeep::back)) : solid;
}

Evaluate prepare(Setup& setup) {
  if (length(setup[kNormal]) == 0) {
    setup.fail(kNormal, R"("normal" has no direction; give one such as [0, 0, 1])");
  }
  return [through = setup[kThrough], normal = setup[kNormal], salt = setup.salt()](Run& run) {
    const auto side = [&](Vec3 away) {
      return edited_solids(run, run[kSolidsToEdit], [&](const Solid& solid, std::size_t /*row*/) {
        return part_behind(solid, {through, away});
      });
    };
    if (run.wants(kBack)) {
      run.set(kBack, side(normal));
    }
    if (run.wants(kFront)) {
      Meshes front = side(-normal);
      front.rows.resalt(salt);
      run.set(kFront, std::move(front));
    }
  };
}

}  // namespace

extern const NodeType kType{
    .name = "slice",
    .family = "Greybox",
    .summary = "Cuts solids in two by a plane.",
    .pins = {kSolidsToEdit, kThrough, kNormal, kBack, kFront},
    .example = R"(meshes = "@tower"
through = ["$east", "$north", 6]
normal = [0.5, 0, 1])",
    .prepare = prepare,
};

}  // namespace croft::nodes::slice
