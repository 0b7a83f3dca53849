#pragma once

#include <filesystem>

#include "croft/core/file_view.hpp"
#include "croft/formats/models/model_objects.hpp"

namespace croft {

/// A Wavefront OBJ in metres with Y up, and its materials. Objects start at each `o`, or at each `g` if there is no
/// `o`. They keep the file's own vertices, with every digit. Points and lines are left out. Throws an Error with the
/// line.
MeshFile read_obj(const FileView& files, const std::filesystem::path& path);

}  // namespace croft
