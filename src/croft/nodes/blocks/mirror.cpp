#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/nodes/mesh_settings.hpp"

namespace croft::nodes::mirror {
namespace {

constexpr Input<Meshes> kMeshes{"meshes", "Any meshes.", {.items = Items::each}};
constexpr Param<Vec3> kThrough{
    "through", "A place on the mirror.", {.initial = {0, 0, 0}, .min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};
constexpr Param<Vec3> kNormal{"normal", "Square to the mirror.", {.initial = {1, 0, 0}}};
constexpr Param<bool> kCopy{"copy", "Keeps the meshes too, beside their images.", {.initial = 0}};
constexpr Output<Meshes> kImages{"meshes", "The images, which still face outwards."};

Evaluate prepare(Setup& setup) {
  const Vec3 normal = setup[kNormal];
  if (dot(normal, normal) == 0) {
    setup.fail(kNormal, R"("normal" has no direction; give one such as [1, 0, 0])");
  }
  const auto reflected = [&](Vec3 way) { return way - normal * (2 * dot(way, normal) / dot(normal, normal)); };
  const Affine map{reflected({1, 0, 0}), reflected({0, 1, 0}), reflected({0, 0, 1}),
                   setup[kThrough] - reflected(setup[kThrough])};
  return [map, copy = setup[kCopy], salt = setup.salt()](Run& run) {
    const Meshes& meshes = run[kMeshes];
    if (copy) {
      check_face_count(2 * faces_in(meshes), R"(leave out "copy", or mirror fewer meshes)");
    }
    ShapesMaker<Mesh> maker(meshes.rows);
    for (std::size_t row = 0; row < meshes.size(); ++row) {
      if (copy) {
        maker.add(meshes[row], row);
      }
      maker.add(transformed(meshes[row], map), row, combine(salt, meshes.rows.ids[row]));
    }
    run.set(kImages, maker.finish());
  };
}

}  // namespace

extern const NodeType kType{
    .name = "mirror",
    .family = "Greybox",
    .summary = "Mirrors meshes in a plane.",
    .pins = {kMeshes, kThrough, kNormal, kCopy, kImages},
    .example = R"(meshes = "@tower"
through = ["$east", 0, 0]
copy = true)",
    .prepare = prepare,
};

}  // namespace croft::nodes::mirror
