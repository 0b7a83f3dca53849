#pragma once

#include <span>
#include <string>

namespace croft {

/// An OpenEXR image of floats in the channel Y. The first row is the top. `label` is kept in the attribute "croft".
std::string encode_exr(std::span<const float> pixels, int width, std::string label = "");

}  // namespace croft
