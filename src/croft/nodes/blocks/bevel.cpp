#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/nodes/solid_editing.hpp"

namespace croft::nodes::bevel {
namespace {

constexpr Param<Metres> kWidth{
    "width", "Taken from each of an edge's two faces.", {.initial = 0.05, .min = 0.001, .max = 1e4, .unit = "m"}};
constexpr Param<double> kMinAngle{"min_angle",
                                  "Leaves the edges at which the surface turns by less.",
                                  {.initial = 30, .min = 1, .max = 180, .unit = "degrees"}};
constexpr Param<Expression> kWhere{
    "where", "Chooses edges, each as a point at its middle with the mean `normal` of its faces.", {.otherwise = "all"}};

Evaluate prepare(Setup& setup) {
  return [chooser = PartChooser(setup, kWhere), width = setup[kWidth], angle = setup[kMinAngle]](Run& run) {
    run.set(kEditedSolids, edited_solids(run, run[kSolidsToEdit], [&](const Solid& solid, std::size_t row) {
              const Selection edges = chooser.edges(run, solid, row, sharp_edges(solid, angle));
              return edges.empty() ? solid : with_flat_faces(bevel_parts(solid, edges, width));
            }));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "bevel",
    .family = "Greybox",
    .summary = "Cuts off the sharp edges of solids, and fills the concave ones.",
    .pins = {kSolidsToEdit, kWidth, kMinAngle, kWhere, kEditedSolids},
    .example = R"(meshes = "@tower"
width = 0.2
where = "normal.z > -0.1")",
    .prepare = prepare,
};

}  // namespace croft::nodes::bevel
