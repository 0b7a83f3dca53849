#include "croft/nodes/solid_editing.hpp"

namespace croft::nodes::extrude_faces {
namespace {

constexpr Param<Expression> kWhere{
    "where", "Chooses faces, each as a point at its middle with its `normal`.", {.otherwise = "all"}};
constexpr Param<Metres> kDistance{
    "distance", "Outwards. A negative one makes a recess.", {.min = -1e5, .max = 1e5, .unit = "m"}};
constexpr Param<Metres> kInset{
    "inset", "The width of a rim that stays where it is.", {.initial = 0, .min = 0, .max = 1e5, .unit = "m"}};
constexpr Param<bool> kEach{
    "each", "Takes each face by itself. Otherwise those that share an edge stay joined.", {.initial = 0}};

Evaluate prepare(Setup& setup) {
  return [chooser = PartChooser(setup, kWhere), distance = setup[kDistance], inset = setup[kInset],
          grouping = setup[kEach] ? FaceGrouping::each : FaceGrouping::together](Run& run) {
    run.set(kEditedSolids, edited_solids(run, run[kSolidsToEdit], [&](const Solid& solid, std::size_t row) {
              const Selection faces = chooser.faces(run, solid, row);
              if (faces.empty() || distance == 0) {
                return solid;
              }
              return croft::extrude_faces(inset > 0 ? inset_faces(solid, faces, inset, grouping) : solid, faces,
                                          distance, grouping);
            }));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "extrude_faces",
    .family = "Greybox",
    .summary = "Insets faces of solids, and draws them out or sinks them in.",
    .pins = {kSolidsToEdit, kWhere, kDistance, kInset, kEach, kEditedSolids},
    .example = R"(meshes = "@tower"
where = "normal.z > 0.9"
inset = 0.4
distance = -1)",
    .prepare = prepare,
};

}  // namespace croft::nodes::extrude_faces
