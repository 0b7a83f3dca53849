#pragma once

#include <string>

#include "croft/data/image.hpp"

namespace croft {

/// The bytes of a PNG file, with no alpha channel if every pixel is opaque. The image must have pixels.
std::string encode_png(const Image& image);

}  // namespace croft
