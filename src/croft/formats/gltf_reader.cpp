#include "croft/formats/gltf_reader.hpp"

#include "croft/core/error.hpp"
#include "croft/formats/gltf_baker.hpp"

namespace croft {

Model read_gltf(const std::filesystem::path& path) {
  const GltfDocument document(path);
  const std::vector<GltfSceneNode> scene = walk_scene(document);
  GltfMaterials materials(document);
  GltfBaker baker(document, scene, materials);
  for (const GltfSceneNode& placed : scene) {
    const tinygltf::Node& node = document.model().nodes[placed.index];
    if (node.mesh >= 0) {
      // Its joints alone place a skinned mesh.
      baker.add(node, node.skin >= 0 ? std::vector<Affine>(1) : mesh_placements(document, placed));
    }
  }
  Model model = baker.take();
  if (model.parts.empty()) {
    throw Error({path.string()}, "has no triangles in its scene; export it with its meshes selected and visible");
  }
  return model;
}

}  // namespace croft
