#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/maths.hpp"
#include "croft/nodes/mesh_settings.hpp"

namespace croft::nodes::box {
namespace {

constexpr Param<Vec3> kCenter{
    "center", "Its middle.", {.initial = {0, 0, 0}, .min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};
constexpr Param<Vec3> kSize{
    "size", "Its full extents.", {.initial = 1, .min = 1e-4, .max = 1e6, .unit = "m", .uniform = true}};
constexpr Param<double> kYaw{"yaw",
                             "Turns it about its center, counter-clockwise from above.",
                             {.initial = 0, .min = -3600, .max = 3600, .unit = "degrees"}};
constexpr Output<Meshes> kMeshes{"meshes", "One closed mesh, with texture coordinates in metres."};

Evaluate prepare(Setup& setup) {
  // Not from a quaternion, which is inexact at right angles.
  const auto [sin, cos] = maths::sin_cos_degrees(setup[kYaw]);
  const Affine place{{cos, sin, 0}, {-sin, cos, 0}, {0, 0, 1}, setup[kCenter]};
  return setup.give({lone_mesh(transformed(box_mesh(setup[kSize], material_from(setup)), place), setup.salt())});
}

}  // namespace

extern const NodeType kType{
    .name = "box",
    .family = "Meshes",
    .summary = "Makes a box.",
    .pins = {kCenter, kSize, kYaw, kMeshColor, kMeshMaterial, kMeshRoughness, kMeshSurfaceTag, kMeshes},
    .example = R"(center = [10, 5, 1.5]
size = [8, 0.4, 3]
yaw = 30)",
    .prepare = prepare,
};

}  // namespace croft::nodes::box
