#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/nodes/solid_editing.hpp"

namespace croft::nodes::move_vertices {
namespace {

constexpr Param<Expression> kWhere{
    "where", "Chooses vertices, each as a point with the mean `normal` of its faces.", {.otherwise = "all"}};
constexpr Param<Vec3> kOffset{
    "offset", "In the world's axes.", {.initial = {0, 0, 0}, .min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};
constexpr Param<Metres> kSnap{"snap",
                              "Then puts each on the world's grid of this size.",
                              {.min = 0.001, .max = 1e4, .unit = "m", .otherwise = "none"}};

Evaluate prepare(Setup& setup) {
  return [chooser = PartChooser(setup, kWhere), offset = setup[kOffset], snap = setup.value_or(kSnap, 0.0)](Run& run) {
    run.set(kEditedSolids, edited_solids(run, run[kSolidsToEdit], [&](const Solid& solid, std::size_t row) {
              const Selection vertices = chooser.vertices(run, solid, row);
              if (vertices.empty()) {
                return solid;
              }
              const Solid moved = move_parts(solid, vertices, offset);
              return with_flat_faces(snap > 0 ? snap_parts(moved, vertices, snap) : moved);
            }));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "move_vertices",
    .family = "Greybox",
    .summary = "Moves vertices of solids, and with them their edges and faces.",
    .pins = {kSolidsToEdit, kWhere, kOffset, kSnap, kEditedSolids},
    .example = R"(meshes = "@tower"
where = "normal.z > 0 and normal.x > 0"
offset = [0, 0, 2]
snap = 0.25)",
    .prepare = prepare,
};

}  // namespace croft::nodes::move_vertices
