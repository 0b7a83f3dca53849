#include "croft/formats/gltf_baker.hpp"

#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/core/error.hpp"
#include "croft/core/paths.hpp"
#include "croft/formats/gltf_mesh.hpp"

namespace croft {
namespace {

// A small file can instance a mesh into more than memory holds.
constexpr std::size_t kMostBakedTriangles = 20'000'000;

}  // namespace

void GltfBaker::add(const tinygltf::Node& node, const std::vector<Affine>& placements) {
  const tinygltf::Mesh& mesh = document_.at(document_.model().meshes, node.mesh, "mesh");
  const std::vector<Affine> joints =
      node.skin >= 0 ? joint_placements(document_, scene_, node.skin) : std::vector<Affine>();
  const GltfPose pose{node.weights.empty() ? mesh.weights : node.weights, joints};
  for (const tinygltf::Primitive& primitive : mesh.primitives) {
    const ModelPart piece = read_primitive(document_, primitive, pose);
    if (piece.indices.empty()) {
      continue;
    }
    triangles_ += piece.indices.size() / 3 * placements.size();
    if (triangles_ > kMostBakedTriangles) {
      throw Error({utf8(document_.path())},
                  fmt::format("has more than {} triangles, too many for one asset; simplify it or split it",
                              kMostBakedTriangles));
    }
    for (const Affine& placement : placements) {
      append(part_for(primitive.material, !piece.tangents.empty()), transformed(piece, placement));
    }
  }
}

Model GltfBaker::take() {
  for (ModelPart& part : model_.parts) {
    for (const TextureUse* use : part.material.maps()) {
      if (use->texture) {
        // Where coordinates are missing, viewers take them as 0.
        part.uvs[use->uv_set].resize(part.positions.size());
      }
    }
  }
  if (const auto defect = model_.parts.empty() ? std::nullopt : find_defect(model_)) {
    document_.refuse(*defect);
  }
  parts_.clear();
  return std::exchange(model_, {});
}

// Tangents cannot be made up for the vertices that lack them, so those are a part of their own.
ModelPart& GltfBaker::part_for(int material, bool has_tangents) {
  const auto [place, is_new] = parts_.try_emplace({material, has_tangents}, model_.parts.size());
  if (is_new) {
    model_.parts.push_back({.material = materials_.read(material)});
  }
  return model_.parts[place->second];
}

}  // namespace croft
