#pragma once

#include <string>
#include <string_view>

#include "croft/core/error.hpp"
#include "croft/formats/picture.hpp"

namespace croft {

/// Of an OpenEXR image, the channel Y, or else R, or else the only one. Samples may be NaN or infinite. Throws an Error
/// at `file`.
HeightImage read_exr_heights(std::string_view bytes, const Location& file);
/// The same, for any of the channels R, G, B and A.
Picture open_exr(std::string_view bytes, const Location& file);

/// The bytes of an attribute in its header, or none.
std::string_view exr_attribute(std::string_view bytes, std::string_view name);

}  // namespace croft
