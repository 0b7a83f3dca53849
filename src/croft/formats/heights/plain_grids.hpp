#pragma once

#include <optional>

#include "croft/core/error.hpp"
#include "croft/core/file_bytes.hpp"
#include "croft/formats/heights/height_options.hpp"
#include "croft/formats/picture.hpp"

// Grids of numbers whose first bytes do not say what they are. These throw an Error located in the file.

namespace croft {

/// RAW, R8, R16, R32 or HGT, by the ending of the name; or an Esri ASCII grid. Nothing if it is none of them.
std::optional<Picture> open_plain_grid(const FileBytes& bytes, const Location& file, const HeightOptions& options);

/// Whether the name is that of a file with no header, whose first bytes may be anything.
bool is_raw_grid_name(const std::filesystem::path& path);

/// Nothing unless it starts as one does.
std::optional<Picture> open_asc(const FileBytes& bytes, const Location& file);

}  // namespace croft
