#pragma once

#include <functional>

#include "croft/core/lattice.hpp"
#include "croft/data/height_image.hpp"

namespace croft {

/// `index` is a pixel's place in the palette.
enum class Channel { red, green, blue, alpha, index };

/// An open picture file, which gives one channel at a time. The file's bytes must outlive it.
struct Picture {
  /// If not, red, green and blue are all the grey.
  bool has_color = false;
  bool has_alpha = false;
  bool has_palette = false;
  /// Whether alpha is transparency by which the colours have yet to be multiplied.
  bool alpha_fades = false;
  bool zero_is_white = false;
  /// A channel that it has, as stored, with nodata as NaN.
  std::function<HeightImage(Channel)> read;
  /// Of a file that can be read in parts: the same for some columns and rows. Here rows count from the top, so the
  /// window's `south` is its first. Size and georeference are still those of the whole, and are all that an empty
  /// window gives.
  std::function<HeightImage(Channel, const Window&)> read_part;
  /// Its size and georeference, of a file that tells them much sooner than its samples.
  std::optional<HeightImage> header;
};

}  // namespace croft
