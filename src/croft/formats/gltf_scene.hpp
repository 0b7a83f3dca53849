#pragma once

#include <vector>

#include "croft/core/rotation.hpp"
#include "croft/formats/gltf_document.hpp"

namespace croft {

/// A node where its scene puts it.
struct GltfSceneNode {
  int index;     ///< Among the document's nodes, which have its name, mesh and extras.
  int parent;    ///< Likewise, or -1.
  Affine world;  ///< In Croft's axes.
};

/// The nodes of the default scene, depth first. A file without scenes gives all its nodes.
std::vector<GltfSceneNode> walk_scene(const GltfDocument& document);

/// Where each copy of a node's mesh goes: one place, unless the node has EXT_mesh_gpu_instancing.
std::vector<Affine> mesh_placements(const GltfDocument& document, const GltfSceneNode& node);

/// Where each joint of a skin takes the vertices that are bound to it, in the pose that the scene stores.
std::vector<Affine> joint_placements(const GltfDocument& document, const std::vector<GltfSceneNode>& scene, int skin);

}  // namespace croft
