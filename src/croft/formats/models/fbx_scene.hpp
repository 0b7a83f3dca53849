#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "croft/formats/models/fbx_record.hpp"
#include "croft/formats/models/plain_materials.hpp"

namespace croft {

/// Makes a binary FBX 7.4 file, with its pictures inside. The same meshes always give the same bytes.
class FbxScene {
 public:
  /// The mesh is relative to `place`, and has faces.
  void add(std::string_view name, const Mesh& mesh, Vec3 place);
  /// For when all are added.
  std::string finish();

 private:
  std::int64_t new_id(std::string_view kind);
  std::int64_t material_id(const Material& material);
  void add_map(std::int64_t material, std::string_view material_name, std::string_view property, const TextureUse& use);
  FbxRecord definitions() const;

  FbxRecord objects_{"Objects"}, connections_{"Connections"};
  std::map<std::string_view, std::int32_t> counts_;
  std::int64_t last_id_ = 1'000'000;
  PlainMaterials materials_;
  std::vector<std::int64_t> material_ids_, picture_ids_;
};

}  // namespace croft
