#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "croft/core/file_view.hpp"
#include "croft/data/model.hpp"
#include "croft/formats/models/obj_lines.hpp"

namespace croft {

/// The materials of an OBJ. A library or a picture that cannot be used is a warning, since the shape is still good.
class MtlLibraries {
 public:
  MtlLibraries(const FileView& files, std::vector<Diagnostic>& warnings) : files_(files), warnings_(warnings) {}

  /// Reads those that an `mtllib` statement names.
  void add(const ObjLines& statement);
  /// A plain one of that name, if no library has it.
  Material find(const std::string& name, const Location& used_at);

 private:
  void read(const std::filesystem::path& path);
  void apply(const ObjLines& lines, Material& material);
  TextureUse read_map(const ObjLines& lines);

  const FileView& files_;
  std::vector<Diagnostic>& warnings_;
  std::map<std::string, Material> materials_;
  std::map<std::pair<std::filesystem::path, bool>, std::shared_ptr<const Texture>> textures_;
  /// Of the material being read.
  bool has_roughness_ = false, has_opacity_ = false;
  /// Whether the OBJ names any library, and whether all that it names were found.
  bool has_library_ = false, is_complete_ = true;
};

}  // namespace croft
