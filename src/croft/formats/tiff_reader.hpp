#pragma once

#include "croft/core/error.hpp"
#include "croft/core/file_bytes.hpp"
#include "croft/formats/picture.hpp"

namespace croft {

/// A TIFF's first image. Its values are metres if it gives a scale or a unit for them. Unless it is opened
/// `for_colors`, any model of colours will do. Throws an Error at `file`.
Picture open_tiff(const FileBytes& bytes, const Location& file, bool for_colors = true);

}  // namespace croft
