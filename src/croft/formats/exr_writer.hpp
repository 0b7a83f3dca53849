#pragma once

#include <span>
#include <string>

namespace croft {

/// An OpenEXR image of floats in the channel Y. The first row is the top. `label` is kept in the attribute "croft".
std::string encode_exr(std::span<const float> pixels, int width, std::string label = "");
/// The same in each of R, G and B, bit for bit.
std::string encode_rgb_exr(std::span<const float> pixels, int width);

}  // namespace croft
