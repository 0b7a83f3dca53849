#include <fmt/core.h>

#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/algorithms/blocks/solid_primitives.hpp"
#include "croft/core/spelling.hpp"
#include "croft/nodes/mesh_settings.hpp"
#include "croft/nodes/solid_editing.hpp"

namespace croft::nodes::extrude_outline {
namespace {

constexpr Input<Curves> kCurves{"curves", "Closed curves, with their holes.", {.items = Items::each}};
constexpr Param<Metres> kHeight{
    "height", "Of its top, above the curve's highest point.", {.initial = 3, .min = 0.001, .max = 1e5, .unit = "m"}};
constexpr Param<std::string> kHeightFrom{"height_from",
                                         "An attribute that gives each its own height, wherever it is above 0.",
                                         {.otherwise = "all have `height`", .attribute_of = "curves"}};
constexpr Param<Metres> kDepth{
    "depth", "Of its bottom, below the curve's lowest point.", {.initial = 0, .min = 0, .max = 1e5, .unit = "m"}};
constexpr Output<Meshes> kMeshes{"meshes", "A closed mesh for each area, with its curve's attributes."};

Evaluate prepare(Setup& setup) {
  setup[kMeshes].attributes = setup[kCurves].attributes;
  const std::string own = setup.value_or(kHeightFrom, {});
  if (setup.given(kHeightFrom) && !is_numeric(setup.attribute_type(kHeightFrom, kCurves, own))) {
    setup.fail(kHeightFrom, fmt::format("{0} is not a number; in a `drawing`, add numbers = {0}", in_quotes(own)));
  }
  return [own, usual = setup[kHeight], depth = setup[kDepth], material = greybox_material(setup), salt = setup.salt(),
          place = setup.place(kCurves)](Run& run) {
    const Curves& curves = run[kCurves];
    ShapesMaker<Mesh> maker(curves.rows);
    for (std::size_t row = 0; row < curves.size(); ++row) {
      if (!curves[row].closed()) {
        run.warn({place, "open curves are left out; close them, or give them a width and use `outline`"});
        continue;
      }
      const Box bounds = bounds_of(curves[row]);
      const Values* heights = curves.rows.attributes.find(own);
      const Metres height = heights != nullptr && heights->parts[0][row] > 0
                                ? std::clamp(heights->parts[0][row], kHeight.options.min, kHeight.options.max)
                                : usual;
      std::uint64_t id = combine(salt, curves.rows.ids[row]);
      for (const Polygon& area : clip(loops_of_area(curves[row]), AreaOperation::unite, {})) {
        Solid solid = prism_solid(area, {bounds.min.z - depth, bounds.max.z + height});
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
    .pins = {kCurves, kHeight, kHeightFrom, kDepth, kMeshColor, kMeshMaterial, kMeshRoughness, kMeshSurfaceTag,
             kMetreGrid, kMeshes},
    .example = R"(curves = "@yard"
height = 4
depth = 1)",
    .prepare = prepare,
};

}  // namespace croft::nodes::extrude_outline
