#include "croft/algorithms/booleans/collision.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::output_mesh {
namespace {

constexpr Input<Meshes> kMeshes{"meshes", "The meshes.", {.items = Items::each}};
constexpr Choice<MeshCollider> kCollider{
    "collider",
    "What stands for them in a game's physics: nothing, their own triangles, or convex pieces of each solid.",
    kMeshColliderNames};
constexpr Output<Meshes> kBuilt{"meshes", "The same meshes, with any `collider` as an attribute."};

void check_colliders(const Meshes& meshes, const Location& where) {
  for (std::size_t row = 0; row < meshes.size(); ++row) {
    try {
      if (collider_of(meshes, row) == MeshCollider::pieces) {
        check_has_pieces(meshes[row]);
      }
    } catch (const Error& error) {
      throw Error(where, error.diagnostics()[0].message + R"(; or set collider = "mesh", which any mesh can have)");
    }
  }
}

Evaluate prepare(Setup& setup) {
  std::optional<Values> collider;
  if (setup.given(kCollider)) {
    collider = Values::of_text(kMeshColliderNames.at(static_cast<std::size_t>(setup[kCollider])));
    setup[kBuilt].attributes[std::string(kColliderAttribute)] = ValueType::text;
  }
  return [collider, where = setup.place(kCollider)](Run& run) {
    Meshes meshes = run[kMeshes];
    if (collider) {
      meshes.rows.attributes.set(kColliderAttribute, *collider);
    }
    check_colliders(meshes, where);
    run.set(kBuilt, std::move(meshes));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "output_mesh",
    .family = "Outputs",
    .summary =
        "Adds meshes to the world. Each belongs whole to the cell and the region that hold the middle of its bounds.",
    .pins = {kMeshes, kCollider, kBuilt},
    .product = Product::meshes,
    .example = R"(meshes = "@rock")",
    .prepare = prepare,
};

}  // namespace croft::nodes::output_mesh
