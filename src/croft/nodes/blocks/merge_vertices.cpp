#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/nodes/solid_editing.hpp"

namespace croft::nodes::merge_vertices {
namespace {

constexpr Param<Expression> kWhere{
    "where", "Chooses vertices, each as a point with the mean `normal` of its faces.", {.otherwise = "all"}};
constexpr Param<Metres> kDistance{
    "distance",
    "Merges those that are this near to each other.",
    {.min = 0, .max = 1e4, .unit = "m", .otherwise = "all that are chosen become one, at their mean"}};

Evaluate prepare(Setup& setup) {
  if (!setup.given(kWhere) && !setup.given(kDistance)) {
    setup.fail(kDistance, R"(it would merge each mesh into one point; add "distance" or "where")");
  }
  return [chooser = PartChooser(setup, kWhere), by_distance = setup.given(kDistance),
          distance = setup.value_or(kDistance, 0.0)](Run& run) {
    run.set(kEditedSolids, edited_solids(run, run[kSolidsToEdit], [&](const Solid& solid, std::size_t row) {
              const Selection chosen = chooser.vertices(run, solid, row);
              if (chosen.vertices.size() < 2) {
                return solid;
              }
              return with_flat_faces(by_distance ? merge_nearby(solid, chosen, distance) : merge_parts(solid, chosen));
            }));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "merge_vertices",
    .family = "Greybox",
    .summary = "Makes one vertex of several, within each solid.",
    .pins = {kSolidsToEdit, kWhere, kDistance, kEditedSolids},
    .example = R"(meshes = "@tower"
where = "normal.z > 0")",
    .prepare = prepare,
};

}  // namespace croft::nodes::merge_vertices
