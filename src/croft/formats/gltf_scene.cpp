#include "croft/formats/gltf_scene.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

#include "croft/formats/gltf_accessor.hpp"
#include "croft/formats/gltf_axes.hpp"

namespace croft {
namespace {

/// Any of the three may be null.
Affine from_gltf_parts(const double* t, const double* q, const double* s) {
  return from_gltf(Affine::from(t != nullptr ? Vec3{t[0], t[1], t[2]} : Vec3{},
                                q != nullptr ? normalized(Quat{q[0], q[1], q[2], q[3]}) : Quat{},
                                s != nullptr ? Vec3{s[0], s[1], s[2]} : Vec3{1, 1, 1}));
}

Affine local_transform(const GltfDocument& document, int index) {
  const tinygltf::Node& node = document.at(document.model().nodes, index, "node");
  const auto sized = [&](const std::vector<double>& numbers, std::size_t size) {
    if (!numbers.empty() && numbers.size() != size) {
      document.refuse(fmt::format("node {} has {} numbers where {} belong", index, numbers.size(), size));
    }
    return numbers.empty() ? nullptr : numbers.data();
  };
  if (const double* matrix = sized(node.matrix, 16)) {
    return from_gltf_matrix(matrix);
  }
  const double *shift = sized(node.translation, 3), *turn = sized(node.rotation, 4), *scale = sized(node.scale, 3);
  return from_gltf_parts(shift, turn, scale);
}

std::vector<int> scene_roots(const GltfDocument& document) {
  const tinygltf::Model& model = document.model();
  if (!model.scenes.empty()) {
    return document.at(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
  }
  std::vector<bool> is_child(model.nodes.size());
  for (const tinygltf::Node& node : model.nodes) {
    for (const int child : node.children) {
      document.at(model.nodes, child, "node");
      is_child[child] = true;
    }
  }
  std::vector<int> roots;
  for (std::size_t index = 0; index < is_child.size(); ++index) {
    if (!is_child[index]) {
      roots.push_back(static_cast<int>(index));
    }
  }
  return roots;
}

}  // namespace

std::vector<GltfSceneNode> walk_scene(const GltfDocument& document) {
  std::vector<GltfSceneNode> scene, waiting;
  std::vector<bool> seen(document.model().nodes.size());
  const auto add = [&](const std::vector<int>& children, int parent, const Affine& world) {
    for (const int child : std::views::reverse(children)) {
      waiting.push_back({child, parent, world * local_transform(document, child)});
      if (seen[child]) {
        document.refuse(fmt::format("node {} has two parents, or is its own ancestor", child));
      }
      seen[child] = true;
    }
  };
  add(scene_roots(document), -1, {});
  while (!waiting.empty()) {
    const GltfSceneNode& node = scene.emplace_back(waiting.back());
    waiting.pop_back();
    add(document.model().nodes[node.index].children, node.index, node.world);
  }
  return scene;
}

std::vector<Affine> mesh_placements(const GltfDocument& document, const GltfSceneNode& node) {
  const tinygltf::Value& attributes =
      extension_member(document.model().nodes[node.index].extensions, "EXT_mesh_gpu_instancing", "attributes");
  std::optional<std::size_t> count;
  const auto column = [&](const char* name, std::size_t width) {
    GltfElements elements;
    if (attributes.Has(name)) {
      elements = read_accessor(document, attributes.Get(name).GetNumberAsInt(), width, count);
      count = elements.size();
    }
    return elements;
  };
  const GltfElements translations = column("TRANSLATION", 3), rotations = column("ROTATION", 4),
                     scales = column("SCALE", 3);
  std::vector<Affine> placements;
  for (std::size_t copy = 0; copy < count.value_or(1); ++copy) {
    const auto of = [&](const GltfElements& elements) { return elements.size() > 0 ? elements[copy] : nullptr; };
    placements.push_back(node.world * from_gltf_parts(of(translations), of(rotations), of(scales)));
  }
  return placements;
}

std::vector<Affine> joint_placements(const GltfDocument& document, const std::vector<GltfSceneNode>& scene, int skin) {
  const tinygltf::Skin& bones = document.at(document.model().skins, skin, "skin");
  GltfElements inverse_binds;
  if (bones.inverseBindMatrices >= 0) {
    inverse_binds = read_accessor(document, bones.inverseBindMatrices, 16);
  }
  std::vector<Affine> placements;
  for (const int joint : bones.joints) {
    const auto node = std::ranges::find(scene, joint, &GltfSceneNode::index);
    if (node == scene.end()) {
      document.refuse(fmt::format("joint {} is not in the scene", joint));
    }
    const std::size_t k = placements.size();
    placements.push_back(k < inverse_binds.size() ? node->world * from_gltf_matrix(inverse_binds[k]) : node->world);
  }
  return placements;
}

}  // namespace croft
