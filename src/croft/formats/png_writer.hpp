#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "croft/data/image.hpp"

namespace croft {

/// The bytes of a PNG file, with no alpha channel if every pixel is opaque. The image must have pixels.
std::string encode_png(const Image& image);
/// The same for grey of 16 or 8 bits, from whole rows with the top one first.
std::string encode_grey_png(std::span<const std::uint16_t> levels, int width);
std::string encode_grey_png(std::span<const std::uint8_t> levels, int width);

}  // namespace croft
