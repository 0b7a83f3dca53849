#include "croft/formats/file_kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace croft {
namespace {

using namespace std::string_view_literals;

struct FileSignature {
  FileKind kind;
  std::string_view name;
  std::string_view bytes;
  std::size_t at = 0;
};

constexpr auto kFileSignatures = std::to_array<FileSignature>({
    {FileKind::png, "a PNG image", "\x89PNG"},
    {FileKind::jpeg, "a JPEG image", "\xff\xd8\xff"},
    {FileKind::tiff, "a TIFF image", "II*\0"sv},
    {FileKind::tiff, "a TIFF image", "MM\0*"sv},
    {FileKind::tiff, "a TIFF image", "II+\0"sv},
    {FileKind::tiff, "a TIFF image", "MM\0+"sv},
    {FileKind::webp, "a WebP image", "WEBP", 8},
    {FileKind::exr, "an OpenEXR image", "v/1\x01"},
    {FileKind::ktx, "a KTX texture", "\xabKTX"},
    {FileKind::glb, "a glTF model", "glTF"},
    {FileKind::fbx, "an FBX model", "Kaydara FBX"},
    {FileKind::zip, "a ZIP archive", "PK\x03\x04"},
    {FileKind::gzip, "a gzip archive", "\x1f\x8b\x08"},
    {FileKind::shapefile, "a shapefile", "\0\0\x27\x0a\0\0\0\0"sv},
    {FileKind::sqlite, "a GeoPackage or another database", "SQLite format 3"},
    {FileKind::dwg, "a DWG drawing", "AC10"},
    {FileKind::binary_dxf, "a binary DXF drawing", "AutoCAD Binary DXF"},
    {FileKind::old_workbook, "an Excel workbook", "\xd0\xcf\x11\xe0"},
    {FileKind::pdf, "a PDF or an Illustrator document", "%PDF-"},
    {FileKind::blend, "a Blender file", "BLENDER"},
    {FileKind::lfs_pointer, "a Git LFS pointer", "version https://git-lfs"},
});

}  // namespace

FileKind kind_of_file(std::string_view bytes) {
  for (const FileSignature& signature : kFileSignatures) {
    if (bytes.size() > signature.at && bytes.substr(signature.at).starts_with(signature.bytes)) {
      return signature.kind;
    }
  }
  return bytes.empty() ? FileKind::empty : FileKind::unknown;
}

std::string texture_media_type(FileKind kind) {
  return kind == FileKind::png ? "image/png" : kind == FileKind::jpeg ? "image/jpeg" : "";
}

std::string wrong_kind_message(FileKind found, std::string_view wanted, std::string_view remedy) {
  if (found == FileKind::empty) {
    return "is empty; copy or export it again";
  }
  if (found == FileKind::unknown) {
    return fmt::format("is not {}; {}", wanted, remedy);
  }
  if (found == FileKind::lfs_pointer) {
    remedy = "fetch the file itself with `git lfs pull`";
  } else if (found == FileKind::zip || found == FileKind::gzip) {
    remedy = "unpack it and name the file inside";
  }
  return fmt::format("is {}, not {}; {}", std::ranges::find(kFileSignatures, found, &FileSignature::kind)->name, wanted,
                     remedy);
}

}  // namespace croft
