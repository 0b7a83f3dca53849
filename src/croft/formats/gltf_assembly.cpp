#include "croft/formats/gltf_assembly.hpp"

#include <algorithm>
#include <map>

#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/core/error.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/paths.hpp"
#include "croft/formats/distinct_names.hpp"
#include "croft/formats/gltf_baker.hpp"
#include "croft/formats/gltf_labels.hpp"

namespace croft {
namespace {

// Far above the rounding of floats, and a millimetre in a metre.
constexpr double kLeastShear = 1e-3;
constexpr std::size_t kMostAssemblyTriangles = 50'000'000;
// Each part holds the tags of all above it.
constexpr int kDeepestAssembly = 1000;

std::string text_label(const GltfLabels& labels, const std::string& name) {
  const auto found = labels.find(name);
  return found != labels.end() ? found->second.text : "";
}

bool is_sheared(const Affine& shear) {
  return std::max({std::abs(shear.y.x), std::abs(shear.z.x), std::abs(shear.z.y)}) > kLeastShear;
}

class AssemblyReader {
 public:
  AssemblyReader(const std::filesystem::path& path, const AssemblyOptions& options, const FileView& files)
      : document_(files, path),
        options_(options),
        scene_(walk_scene(document_)),
        materials_(document_),
        is_world_(document_.model().asset.generator == "Croft") {}

  Assembly read() {
    check_depth();
    for (const GltfSceneNode& placed : scene_) {
      const tinygltf::Node& node = document_.model().nodes[placed.index];
      const bool is_cell = placed.parent < 0 && node.mesh < 0;
      const bool is_terrain = node.extras.Has("terrain") && node.mesh >= 0;
      if (!is_world_ || (!is_cell && !is_terrain)) {
        add_node(node, placed);
      }
    }
    const Points by_node{.size = labels_.size(),
                         .attributes = label_columns(labels_, label_rows_.size(), {utf8(document_.path())})};
    assembly_.attributes = by_node.subset(label_rows_).attributes;
    return std::move(assembly_);
  }

 private:
  [[noreturn]] void refuse(const std::string& problem) const { throw Error({utf8(document_.path())}, problem); }

  void check_depth() const {
    std::vector<int> depths(document_.model().nodes.size());
    for (const GltfSceneNode& placed : scene_) {
      depths[placed.index] = placed.parent < 0 ? 1 : depths[placed.parent] + 1;
      if (depths[placed.index] > kDeepestAssembly) {
        refuse(fmt::format("has nodes nested more than {} deep, too many for an assembly; clear some parents",
                           kDeepestAssembly));
      }
    }
  }

  std::string mesh_name(const tinygltf::Node& node) const {
    return node.mesh >= 0 ? document_.at(document_.model().meshes, node.mesh, "mesh").name : "";
  }

  void add_node(const tinygltf::Node& node, const GltfSceneNode& placed) {
    const auto above = part_of_node_.find(placed.parent);
    const auto parent = above != part_of_node_.end() ? std::optional(above->second) : std::nullopt;
    labels_.push_back(labels_of(document_, node, parent ? labels_[label_rows_[*parent]] : GltfLabels(), options_));
    const std::uint64_t key =
        combine(parent ? assembly_.parts[*parent].key : 0, hash_text(node.name.empty() ? mesh_name(node) : node.name));
    const bool is_instanced = node.mesh >= 0 && node.extensions.contains("EXT_mesh_gpu_instancing");
    usual_look_.reset();
    if (is_world_) {
      // A built world's instances come in no order that lasts, and its cells may be of any size.
      for (const Affine& map : mesh_placements(document_, placed)) {
        add_part(combine_number(combine_number(key, map.shift.x), map.shift.y), {}, map, look_for(node, map));
      }
      return;
    }
    const std::uint32_t part =
        add_part(key, parent, placed.world, is_instanced ? add_look({}) : look_for(node, placed.world));
    part_of_node_[placed.index] = part;
    for (const Affine& map : is_instanced ? mesh_placements(document_, placed) : std::vector<Affine>()) {
      add_part(assembly_.parts[part].key, part, map, look_for(node, map));
    }
  }

  std::uint32_t add_part(std::uint64_t key, std::optional<std::uint32_t> parent, const Affine& map,
                         std::uint32_t look) {
    if (assembly_.parts.size() == kMostAssemblyParts) {
      refuse(fmt::format("has more than {} parts, too many for one assembly; split it", kMostAssemblyParts));
    }
    assembly_.parts.push_back({combine(key, repeats_[key]++), parent, pose_from(map), look});
    label_rows_.push_back(static_cast<std::uint32_t>(labels_.size() - 1));
    return static_cast<std::uint32_t>(assembly_.parts.size() - 1);
  }

  std::uint32_t add_look(Assembly::Look look) {
    assembly_.looks.push_back(std::move(look));
    return static_cast<std::uint32_t>(assembly_.looks.size() - 1);
  }

  // A point cannot shear, bend or morph a mesh, so for those the node gets an asset of its own.
  std::uint32_t look_for(const tinygltf::Node& node, const Affine& map) {
    if (node.mesh >= 0 && node.skin >= 0) {
      // Its joints alone place it, so the node's own pose is undone.
      return add_look(named_look(node, bake(node, undoing(pose_from(map)))));
    }
    if (const Affine shear = shear_of(map); node.mesh >= 0 && (is_sheared(shear) || !node.weights.empty())) {
      return add_look(named_look(node, bake(node, shear)));
    }
    if (!usual_look_) {
      usual_look_ = add_look(named_look(node, node.mesh >= 0 ? shared_mesh(node) : marker_for(node)));
    }
    return *usual_look_;
  }

  Assembly::Look named_look(const tinygltf::Node& node, std::optional<std::size_t> asset) const {
    if (const std::string named = text_label(labels_.back(), "asset"); !named.empty()) {
      return {{named}, asset, true};
    }
    return {{mesh_name(node), node.name, without_copy_number(mesh_name(node)), without_copy_number(node.name)}, asset};
  }

  std::optional<std::size_t> shared_mesh(const tinygltf::Node& node) {
    const auto [known, is_new] = asset_of_mesh_.try_emplace(node.mesh);
    if (is_new) {
      known->second = bake(node, {});
    }
    return known->second;
  }

  std::optional<std::size_t> marker_for(const tinygltf::Node& node) {
    const std::string marker = text_label(labels_.back(), "marker");
    if (marker.empty()) {
      return std::nullopt;
    }
    const std::string named = text_label(labels_.back(), "asset");
    const std::string name = named.empty() ? without_copy_number(node.name) : named;
    const auto [known, is_new] = asset_of_marker_.try_emplace({name, marker});
    if (is_new) {
      known->second = add_asset({.name = name.empty() ? marker : name, .bounds = {{}, {}}, .marker = marker});
    }
    return known->second;
  }

  std::optional<std::size_t> bake(const tinygltf::Node& node, const Affine& map) {
    GltfBaker baker(document_, scene_, materials_);
    baker.add(node, {map});
    Asset asset{mesh_name(node).empty() ? node.name : mesh_name(node), baker.take()};
    if (asset.model.parts.empty()) {
      return std::nullopt;
    }
    for (const ModelPart& part : asset.model.parts) {
      triangles_ += part.indices.size() / 3;
    }
    if (triangles_ > kMostAssemblyTriangles) {
      refuse(fmt::format("has more than {} triangles, too many for one assembly; simplify it", kMostAssemblyTriangles));
    }
    asset.bounds = bounds_of(asset.model);
    asset.collider = Collider::mesh;
    return add_asset(std::move(asset));
  }

  std::size_t add_asset(Asset asset) {
    asset.name = asset_names_.take(asset.name);
    assembly_.assets.push_back(std::move(asset));
    return assembly_.assets.size() - 1;
  }

  GltfDocument document_;
  const AssemblyOptions& options_;
  std::vector<GltfSceneNode> scene_;
  GltfMaterials materials_;
  bool is_world_;

  Assembly assembly_;
  /// Of each node that has been added, and which of them each part has.
  std::vector<GltfLabels> labels_;
  std::vector<std::uint32_t> label_rows_;
  /// Of the node being added.
  std::optional<std::uint32_t> usual_look_;
  std::map<int, std::uint32_t> part_of_node_;
  std::map<std::uint64_t, std::uint64_t> repeats_;
  std::map<int, std::optional<std::size_t>> asset_of_mesh_;
  std::map<std::pair<std::string, std::string>, std::size_t> asset_of_marker_;
  DistinctNames asset_names_;
  std::size_t triangles_ = 0;
};

}  // namespace

Assembly read_gltf_assembly(const std::filesystem::path& path, const AssemblyOptions& options, const FileView& files) {
  return AssemblyReader(path, options, files).read();
}

}  // namespace croft
