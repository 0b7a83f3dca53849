#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/graph/block_file.hpp"
#include "croft/nodes/mesh_settings.hpp"

namespace croft::nodes::array {
namespace {

constexpr Input<Meshes> kMeshes{"meshes", "Any meshes.", {.items = Items::each}};
constexpr Param<int> kCount{"count", "Of each, with the first.", {.initial = 2, .min = 1, .max = 1e5}};
constexpr Param<Vec3> kStep{
    "step", "From each to the next.", {.initial = {0, 0, 0}, .min = -1e6, .max = 1e6, .unit = "m"}};
constexpr Param<double> kTurn{"turn",
                              "From each to the next, counter-clockwise from above.",
                              {.initial = 0, .min = -360, .max = 360, .unit = "degrees"}};
constexpr Param<Vec2> kCenter{
    "center",
    "What they turn about.",
    {.min = -kWorldLimit, .max = kWorldLimit, .unit = "m", .otherwise = "the middle of each mesh"}};
constexpr Output<Meshes> kCopies{"meshes", "Separate meshes. A `boolean` joins those that touch."};

Evaluate prepare(Setup& setup) {
  return [count = setup[kCount], step = setup[kStep], turn = setup[kTurn], salt = setup.salt(),
          center = setup.given(kCenter) ? std::optional(setup[kCenter]) : std::nullopt](Run& run) {
    const Meshes& meshes = run[kMeshes];
    check_face_count(faces_in(meshes) * count, R"(lower "count", or place instances with `spawn`)");
    ShapesMaker<Mesh> maker(meshes.rows);
    for (std::size_t row = 0; row < meshes.size(); ++row) {
      const Vec2 about = center.value_or(home_of(meshes[row]));
      const Vec3 pivot{about.x, about.y, 0};
      for (int copy = 0; copy < count; ++copy) {
        Affine map = BlockPlace{.angles = {0, 0, turn * copy}}.map();
        map.shift = pivot - map.direction(pivot) + step * copy;
        maker.add(transformed(meshes[row], map), row, combine(combine(salt, meshes.rows.ids[row]), copy));
      }
    }
    run.set(kCopies, maker.finish());
  };
}

}  // namespace

extern const NodeType kType{
    .name = "array",
    .family = "Greybox",
    .summary = "Repeats meshes in a row, a ring or a spiral.",
    .pins = {kMeshes, kCount, kStep, kTurn, kCenter, kCopies},
    .example = R"(meshes = "@tower"
count = 3
step = [0, 9, 0]
turn = 15)",
    .prepare = prepare,
};

}  // namespace croft::nodes::array
