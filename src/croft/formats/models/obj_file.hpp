#pragma once

#include <cstdint>
#include <filesystem>
#include <list>
#include <string>
#include <string_view>

#include "croft/core/files.hpp"
#include "croft/formats/models/plain_materials.hpp"

namespace croft {

/// Whether writing that OBJ would replace or delete a file that is there, as its materials or one of its pictures.
bool is_written_beside(const std::filesystem::path& obj, const std::filesystem::path& file);

/// An OBJ that is written a mesh at a time, with Y up and digits that read back exactly. Beside NAME.obj go NAME.mtl
/// and NAME_texture_1.png and so on. With no meshes, the OBJ and the MTL are empty.
class ObjFile {
 public:
  explicit ObjFile(const std::filesystem::path& path);

  void add(std::string_view name, const Mesh& mesh);
  /// Does all the writing that is left.
  void finish();
  /// Also deletes the pictures that an earlier file of this name had beyond its own.
  void publish();

 private:
  std::string material_text(const PlainMaterials::Entry& entry);
  std::string picture_name(std::size_t index, std::string_view ending) const;

  std::filesystem::path folder_;
  /// Plain, since not every program takes spaces in the name of an MTL.
  std::string stem_;
  PendingFile file_;
  std::list<PendingFile> beside_;
  PlainMaterials materials_;
  /// OBJ numbers its lines of each kind from 1, through the whole file.
  std::uint64_t positions_ = 0, uvs_ = 0, normals_ = 0;
};

}  // namespace croft
