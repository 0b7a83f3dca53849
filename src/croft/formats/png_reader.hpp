#pragma once

#include <string_view>

#include "croft/core/error.hpp"
#include "croft/data/height_image.hpp"

namespace croft {

/// The first channel of any PNG, with all its bits. Gamma and transparency are ignored. Throws an Error at `file`.
HeightImage read_png_heights(std::string_view bytes, const Location& file);

}  // namespace croft
