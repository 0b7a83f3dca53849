#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/algorithms/blocks/solid_primitives.hpp"
#include "croft/nodes/mesh_settings.hpp"
#include "croft/nodes/solid_editing.hpp"

namespace croft::nodes::extrude_outline {
namespace {

constexpr Input<Curves> kCurves{"curves", "Closed curves, with their holes.", {.items = Items::each}};
constexpr Param<Metres> kHeight{
    "height", "Of its top, above the curve's highest point.", {.initial = 3, .min = 0.001, .max = 1e5, .unit = "m"}};
constexpr Param<Metres> kDepth{
    "depth", "Of its bottom, below the curve's lowest point.", {.initial = 0, .min = 0, .max = 1e5, .unit = "m"}};
constexpr Output<Meshes> kMeshes{"meshes", "A closed mesh for each area, with its curve's attributes."};

Range heights_of(const Curve& curve) {
  Box box;
  for (const Path& path : curve.paths) {
    std::ranges::for_each(path.vertices, [&](const PathVertex& vertex) { box.include(vertex.position); });
  }
  return {box.min.z, box.max.z};
}

Evaluate prepare(Setup& setup) {
  setup[kMeshes].attributes = setup[kCurves].attributes;
  return [height = setup[kHeight], depth = setup[kDepth], material = greybox_material(setup), salt = setup.salt(),
          place = setup.place(kCurves)](Run& run) {
    const Curves& curves = run[kCurves];
    ShapesMaker<Mesh> maker(curves.rows);
    for (std::size_t row = 0; row < curves.size(); ++row) {
      if (!curves[row].closed()) {
        run.warn({place, "open curves are left out; close them, or give them a width and use `outline`"});
        continue;
      }
      const Range heights = heights_of(curves[row]);
      std::uint64_t id = combine(salt, curves.rows.ids[row]);
      for (const Polygon& area : clip(loops_of_area(curves[row]), AreaOperation::unite, {})) {
        Solid solid = prism_solid(area, {heights.low - depth, heights.high + height});
        solid.materials = {material};
        maker.add(mesh_of(solid), row, std::exchange(id, mix(id)));
      }
    }
    run.set(kMeshes, maker.finish());
  };
}

}  // namespace

extern const NodeType kType{
    .name = "extrude_outline",
    .family = "Greybox",
    .summary = "Raises the areas of closed curves into solids with a level top and bottom.",
    .pins = {kCurves, kHeight, kDepth, kMeshColor, kMeshMaterial, kMeshRoughness, kMeshSurfaceTag, kMetreGrid, kMeshes},
    .example = R"(curves = "@yard"
height = 4
depth = 1)",
    .prepare = prepare,
};

}  // namespace croft::nodes::extrude_outline
