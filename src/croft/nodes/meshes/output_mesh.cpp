#include "croft/graph/node.hpp"

namespace croft::nodes::output_mesh {
namespace {

constexpr Input<Meshes> kMeshes{"meshes", "The meshes.", {.items = Items::each}};
constexpr Output<Meshes> kBuilt{"meshes", "The same meshes."};

Evaluate prepare(Setup& /*setup*/) {
  return [](Run& run) { run.set(kBuilt, run[kMeshes]); };
}

}  // namespace

extern const NodeType kType{
    .name = "output_mesh",
    .family = "Outputs",
    .summary =
        "Adds meshes to the world. Each belongs whole to the cell and the region that hold the middle of its bounds.",
    .pins = {kMeshes, kBuilt},
    .product = Product::meshes,
    .example = R"(meshes = "@rock")",
    .prepare = prepare,
};

}  // namespace croft::nodes::output_mesh
