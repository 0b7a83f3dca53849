#include "croft/formats/models/obj_assembly.hpp"

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/core/hash.hpp"
#include "croft/formats/distinct_names.hpp"
#include "croft/formats/gltf_labels.hpp"

namespace croft {

Assembly assembly_of(const MeshFile& file, const AssemblyOptions& options) {
  Assembly assembly;
  std::vector<GltfLabels> labels;
  DistinctNames names;
  for (const auto& [name, mesh] : file.seen) {
    const Box bounds = bounds_of(mesh);
    const Vec3 pivot{bounds.center().x, bounds.center().y, bounds.min.z};
    Asset asset{.name = names.take(name), .model = model_of(mesh, pivot), .collider = Collider::mesh};
    asset.bounds = bounds_of(asset.model);
    const auto index = static_cast<std::uint32_t>(assembly.parts.size());
    assembly.parts.push_back({.key = hash_text(asset.name), .pose = {.position = pivot}, .look = index});
    assembly.looks.push_back({{name, without_copy_number(name)}, index});
    assembly.assets.push_back(std::move(asset));
    labels.push_back(labels_of_name(name, options));
  }
  assembly.attributes = label_columns(labels, labels.size(), {});
  return assembly;
}

}  // namespace croft
