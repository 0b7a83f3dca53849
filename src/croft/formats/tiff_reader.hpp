#pragma once

#include <string_view>

#include "croft/core/error.hpp"
#include "croft/formats/picture.hpp"

namespace croft {

/// The first channel of a TIFF's first image, with nodata left as NaN. Throws an Error at `file`.
HeightImage read_tiff_heights(std::string_view bytes, const Location& file);
/// The same, for any channel of a grey, RGB or palette image.
Picture open_tiff(std::string_view bytes, const Location& file);

}  // namespace croft
