#include "croft/formats/gltf_reader.hpp"

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/error.hpp"
#include "croft/core/paths.hpp"
#include "croft/formats/gltf_baker.hpp"

namespace croft {
namespace {

std::string object_name(const GltfDocument& document, const tinygltf::Node& node) {
  return node.name.empty() ? document.at(document.model().meshes, node.mesh, "mesh").name : node.name;
}

void bake_node(const GltfDocument& document, const GltfSceneNode& placed, GltfBaker& baker) {
  const tinygltf::Node& node = document.model().nodes[placed.index];
  // Its joints alone place a skinned mesh.
  baker.add(node, node.skin >= 0 ? std::vector<Affine>(1) : mesh_placements(document, placed));
}

[[noreturn]] void refuse_empty_scene(const std::filesystem::path& path) {
  throw Error({utf8(path)}, "has no triangles in its scene; export it with its meshes selected and visible");
}

}  // namespace

Model read_gltf(const std::filesystem::path& path, const FileView& files) {
  const GltfDocument document(files, path);
  const std::vector<GltfSceneNode> scene = walk_scene(document);
  GltfMaterials materials(document);
  GltfBaker baker(document, scene, materials);
  for (const bool of_collision : {false, true}) {
    for (const GltfSceneNode& placed : scene) {
      const tinygltf::Node& node = document.model().nodes[placed.index];
      if (node.mesh >= 0 && is_collision_name(object_name(document, node)) == of_collision) {
        bake_node(document, placed, baker);
      }
    }
    if (Model model = baker.take(); !model.parts.empty()) {
      return model;
    }
  }
  refuse_empty_scene(path);
}

MeshFile read_gltf_objects(const std::filesystem::path& path, const FileView& files) {
  const GltfDocument document(files, path);
  const std::vector<GltfSceneNode> scene = walk_scene(document);
  GltfMaterials materials(document);
  GltfBaker baker(document, scene, materials);
  MeshFile file;
  for (const GltfSceneNode& placed : scene) {
    if (const tinygltf::Node& node = document.model().nodes[placed.index]; node.mesh >= 0) {
      bake_node(document, placed, baker);
      file.add({object_name(document, node), mesh_of(baker.take())});
    }
  }
  file.finish();
  if (file.seen.empty()) {
    refuse_empty_scene(path);
  }
  return file;
}

}  // namespace croft
