#include "croft/formats/gltf_reader.hpp"

#include <map>
#include <utility>

#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/core/error.hpp"
#include "croft/formats/gltf_materials.hpp"
#include "croft/formats/gltf_mesh.hpp"
#include "croft/formats/gltf_scene.hpp"

namespace croft {
namespace {

// A small file can instance a mesh into more than memory holds.
constexpr std::size_t kMostBakedTriangles = 20'000'000;

/// Gathers placed meshes into a model.
class SceneBaker {
 public:
  explicit SceneBaker(const GltfDocument& document) : document_(document), materials_(document) {}

  void add(const tinygltf::Mesh& mesh, const GltfPose& pose, const std::vector<Affine>& placements) {
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      const ModelPart piece = read_primitive(document_, primitive, pose);
      if (piece.indices.empty()) {
        continue;
      }
      triangles_ += piece.indices.size() / 3 * placements.size();
      if (triangles_ > kMostBakedTriangles) {
        throw Error({document_.path().string()},
                    fmt::format("has more than {} triangles, too many for one asset; simplify it or split it",
                                kMostBakedTriangles));
      }
      for (const Affine& placement : placements) {
        append(part_for(primitive.material, !piece.tangents.empty()), transformed(piece, placement));
      }
    }
  }

  Model take() {
    for (ModelPart& part : model_.parts) {
      for (const TextureUse* use : part.material.maps()) {
        if (use->texture) {
          // Where coordinates are missing, viewers take them as 0.
          part.uvs[use->uv_set].resize(part.positions.size());
        }
      }
    }
    return std::move(model_);
  }

 private:
  // Tangents cannot be made up for the vertices that lack them, so those are a part of their own.
  ModelPart& part_for(int material, bool has_tangents) {
    const auto [place, is_new] = parts_.try_emplace({material, has_tangents}, model_.parts.size());
    if (is_new) {
      model_.parts.push_back({.material = materials_.read(material)});
    }
    return model_.parts[place->second];
  }

  const GltfDocument& document_;
  GltfMaterials materials_;
  std::map<std::pair<int, bool>, std::size_t> parts_;
  std::size_t triangles_ = 0;
  Model model_;
};

}  // namespace

Model read_gltf(const std::filesystem::path& path) {
  const GltfDocument document(path);
  const std::vector<GltfSceneNode> scene = walk_scene(document);
  SceneBaker baker(document);
  for (const GltfSceneNode& placed : scene) {
    const tinygltf::Node& node = document.model().nodes[placed.index];
    if (node.mesh < 0) {
      continue;
    }
    const tinygltf::Mesh& mesh = document.at(document.model().meshes, node.mesh, "mesh");
    const std::vector<double>& weights = node.weights.empty() ? mesh.weights : node.weights;
    if (node.skin >= 0) {
      // Its joints alone place a skinned mesh.
      baker.add(mesh, {weights, joint_placements(document, scene, node.skin)}, {Affine{}});
    } else {
      baker.add(mesh, {weights}, mesh_placements(document, placed));
    }
  }
  Model model = baker.take();
  if (model.parts.empty()) {
    throw Error({path.string()}, "has no triangles in its scene; export it with its meshes selected and visible");
  }
  if (const std::optional<std::string> defect = find_defect(model)) {
    document.refuse(*defect);
  }
  return model;
}

}  // namespace croft
