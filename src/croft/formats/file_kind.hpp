#pragma once

#include <string>
#include <string_view>

namespace croft {

enum class FileKind {
  unknown,
  empty,
  lfs_pointer,
  png,
  jpeg,
  tiff,
  webp,
  exr,
  ktx,
  glb,
  fbx,
  zip,
  gzip,
  shapefile,
  sqlite,
  dwg,
  binary_dxf,
  old_workbook,
  pdf,
  blend
};

/// What a file is, by its first bytes.
FileKind kind_of_file(std::string_view bytes);

/// Of a PNG or a JPEG, which a model's textures may be. Empty for any other kind.
std::string texture_media_type(FileKind kind);

/// Tells a user what a file is, that it is not what was `wanted` ("a PNG"), and what to do.
std::string wrong_kind_message(FileKind found, std::string_view wanted, std::string_view remedy);

}  // namespace croft
