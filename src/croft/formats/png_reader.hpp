#pragma once

#include <string_view>

#include "croft/core/error.hpp"
#include "croft/formats/picture.hpp"

namespace croft {

/// The first channel of any PNG, with all its bits. Gamma and transparency are ignored. Throws an Error at `file`.
HeightImage read_png_heights(std::string_view bytes, const Location& file);
/// The same, for any channel.
Picture open_png(std::string_view bytes, const Location& file);

}  // namespace croft
