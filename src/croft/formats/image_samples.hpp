#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

#include "croft/core/error.hpp"

namespace croft {

constexpr float kNoSample = std::numeric_limits<float>::quiet_NaN();

/// The ends of float's range mark nodata in many files whose tag is missing, or has too few digits to match.
constexpr double kLargestSample = 3.4e38;

/// Of a raster that is read by window.
constexpr std::uint64_t kLongestImageSide = std::uint64_t{1} << 18;

inline void check_image_sides(std::uint64_t width, std::uint64_t height, const Location& file) {
  if (std::max(width, height) > kLongestImageSide) {
    throw Error(file, fmt::format("has {} by {} samples, and the limit is {} a side; crop it or scale it down", width,
                                  height, kLongestImageSide));
  }
}

/// Reverses each row, or the order of the rows, or both.
inline void flip_samples(std::span<float> samples, std::size_t width, bool columns, bool rows) {
  if (rows) {
    std::ranges::reverse(samples);
  }
  for (std::size_t start = 0; columns != rows && start < samples.size(); start += width) {
    std::ranges::reverse(samples.subspan(start, width));
  }
}

/// 8 GiB of floats. An image of 32,769 by 32,769 fits.
constexpr std::uint64_t kMostImageSamples = std::uint64_t{1} << 31;

inline void check_image_size(std::uint64_t width, std::uint64_t height, const Location& file) {
  if (width * height >= kMostImageSamples) {
    throw Error(file, fmt::format("has {} by {} samples, and the limit is {} in all; crop it or scale it down", width,
                                  height, kMostImageSamples - 1));
  }
}

[[noreturn]] inline void refuse_damaged_image(const Location& file, std::string_view format, std::string_view cause) {
  throw Error(file, fmt::format("is a cut-off or damaged {} ({}); copy or export it again", format, cause));
}

/// Number `index` in a row of numbers of `bits` bits each, packed with the most significant bit first.
inline std::uint64_t packed_sample(const unsigned char* row, std::size_t index, unsigned bits) {
  const std::size_t end = (index + 1) * bits;
  std::uint64_t window = 0;
  for (std::size_t byte = index * bits / 8; byte * 8 < end; ++byte) {
    window = window << 8 | row[byte];
  }
  return window >> (-end % 8) & ((std::uint64_t{1} << bits) - 1);
}

}  // namespace croft
