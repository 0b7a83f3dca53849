#include "croft/algorithms/booleans/collision.hpp"
#include "croft/graph/node.hpp"
#include "croft/graph/setting_attributes.hpp"

namespace croft::nodes::output_mesh {
namespace {

constexpr Input<Meshes> kMeshes{"meshes", "The meshes.", {.items = Items::each}};
constexpr Choice<MeshCollider> kCollider{
    "collider",
    "What stands for them in a game's physics: nothing, their own triangles, or convex pieces of each solid.",
    kMeshColliderNames};
constexpr Output<Meshes> kBuilt{
    "meshes",
    "The meshes as built: with any `collider` as an attribute, and finished models in place of their blocks."};

// A model need not be closed, so it collides as the pieces that it brings, or else as its triangles.
Meshes with_models(const Meshes& meshes) {
  Meshes::List shown;
  std::vector<Setting> colliders;
  bool has_changed = false;
  for (std::size_t row = 0; row < meshes.size(); ++row) {
    const auto& look = meshes[row].look;
    shown.push_back(look ? look : meshes.shared(row));
    MeshCollider collider = collider_of(meshes, row);
    if (look && collider != MeshCollider::none) {
      collider = look->collision.empty() ? MeshCollider::mesh : MeshCollider::pieces;
      has_changed = true;
    }
    colliders.push_back({.items = {{.kind = Setting::Kind::text,
                                    .key = std::string(kColliderAttribute),
                                    .text = std::string(kMeshColliderNames.at(static_cast<std::size_t>(collider)))}}});
  }
  Meshes result(std::move(shown), meshes.rows);
  if (has_changed) {
    result.rows.attributes.set(kColliderAttribute, *attributes_from(colliders).find(kColliderAttribute));
  }
  return result;
}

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
  setup.takes_each_alone();
  return [collider, where = setup.place(kCollider)](Run& run) {
    Meshes meshes = run[kMeshes];
    if (collider) {
      meshes.rows.attributes.set(kColliderAttribute, *collider);
    }
    meshes = with_models(meshes);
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
