#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "croft/data/mesh.hpp"
#include "croft/formats/models/fbx_record.hpp"

namespace croft {

/// In centimetres with Y up, which is FBX's own, and so needs no setting in any importer.
Vec3 to_fbx(Vec3 place);

/// An object's name as the file stores it, with its class.
std::string fbx_name(std::string_view name, std::string_view kind);

/// With normals, and any texture coordinates and colours. `slots` gives each of the mesh's materials its place among
/// those of the model that holds this.
FbxRecord fbx_geometry(std::int64_t id, std::string_view name, const Mesh& mesh, std::span<const std::int32_t> slots);

}  // namespace croft
