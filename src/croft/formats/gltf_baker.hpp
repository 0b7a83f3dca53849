#pragma once

#include <map>
#include <utility>
#include <vector>

#include "croft/formats/gltf_materials.hpp"
#include "croft/formats/gltf_scene.hpp"

namespace croft {

/// Gathers placed meshes into a model, with one part for each material.
class GltfBaker {
 public:
  GltfBaker(const GltfDocument& document, const std::vector<GltfSceneNode>& scene, GltfMaterials& materials)
      : document_(document), scene_(scene), materials_(materials) {}

  /// A copy of the node's mesh, in its stored pose, for each placement.
  void add(const tinygltf::Node& node, const std::vector<Affine>& placements);
  /// What has been added since the last. It has no parts if there were no triangles.
  Model take();

 private:
  ModelPart& part_for(int material, bool has_tangents);

  const GltfDocument& document_;
  const std::vector<GltfSceneNode>& scene_;
  GltfMaterials& materials_;
  std::map<std::pair<int, bool>, std::size_t> parts_;
  std::size_t triangles_ = 0;
  Model model_;
};

}  // namespace croft
