#include "croft/algorithms/blocks/block_shapes.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/graph/block_file.hpp"
#include "croft/nodes/mesh_settings.hpp"
#include "croft/nodes/solid_editing.hpp"

namespace croft::nodes::block {
namespace {

constexpr Choice<BlockShape::Kind> kShape{
    "shape", "A ramp and stairs rise towards +X. An arch is passed through along Y.", BlockShape::kNames};
constexpr Param<Vec3> kAt{
    "at", "The middle of its bottom.", {.initial = {0, 0, 0}, .min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};
constexpr Param<Vec3> kSize{
    "size", "Its full extents.", {.initial = 1, .min = 0.001, .max = 1e6, .unit = "m", .uniform = true}};
constexpr Param<double> kYaw{"yaw",
                             "Turns it about `at`, counter-clockwise from above.",
                             {.initial = 0, .min = -3600, .max = 3600, .unit = "degrees"}};
constexpr Param<int> kSides{
    "sides", "Of a round shape. An arch has half as many.", {.initial = 16, .min = 3, .max = BlockShape::kMostSides}};
constexpr Param<int> kSteps{
    "steps", "Of stairs.", {.min = 1, .max = BlockShape::kMostSteps, .otherwise = "each is about 0.18 m high"}};
constexpr Param<Metres> kThickness{
    "thickness",
    "What an arch leaves beside and above its opening.",
    {.min = 0.001, .max = 1e6, .unit = "m", .otherwise = "a fifth of its width or height"}};
constexpr Output<Meshes> kMeshes{"meshes", "One closed mesh, with texture coordinates in metres."};

Evaluate prepare(Setup& setup) {
  const BlockShape shape{setup[kShape], setup[kSize], setup[kSides],
                         setup.given(kSteps) ? std::optional(setup[kSteps]) : std::nullopt,
                         setup.given(kThickness) ? std::optional(setup[kThickness]) : std::nullopt};
  Solid solid = setup.reading(kThickness, [&] { return solid_from(shape); });
  solid.materials = {greybox_material(setup)};
  const BlockPlace place{setup[kAt], {0, 0, setup[kYaw]}};
  return setup.give({lone_mesh(mesh_of(transformed(std::move(solid), place.map())), setup.salt())});
}

}  // namespace

extern const NodeType kType{
    .name = "block",
    .family = "Greybox",
    .summary = "Makes a box, cylinder, cone, sphere, ramp, stairs or an arch.",
    .pins = {kShape, kAt, kSize, kYaw, kSides, kSteps, kThickness, kMeshColor, kMeshMaterial, kMeshRoughness,
             kMeshSurfaceTag, kMetreGrid, kMeshes},
    .example = R"(shape = "stairs"
at = [10, 5, 0]
size = [4.5, 1.2, 3]
yaw = 90)",
    .prepare = prepare,
};

}  // namespace croft::nodes::block
