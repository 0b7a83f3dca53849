#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "croft/formats/picture.hpp"
#include "croft/formats/tiff_file.hpp"

namespace croft {

bool tiff_has_rgb(const TiffFile& tiff);

/// How a TIFF stores one of its channels.
class TiffSamples {
 public:
  /// Throws for a kind of sample that is no height.
  TiffSamples(const TiffFile& tiff, Channel channel);

  /// Which of the file's planes holds the channel.
  std::uint32_t plane() const { return plane_; }
  /// The channel's value for each index, if the file has a palette.
  const std::vector<float>& palette() const { return palette_; }
  double full_scale() const;
  /// The value of the blocks that a sparse file leaves out.
  float absent() const;
  /// From a row of decompressed pixels, starting at the column `first`. Nodata becomes NaN.
  void convert(const unsigned char* row, std::size_t first, std::span<float> out) const;

 private:
  using Decode = double (*)(const unsigned char* row, std::size_t index, unsigned bits);

  unsigned bits_;
  unsigned format_;
  std::size_t channels_;
  std::uint32_t part_ = 0, plane_ = 0;
  Decode decode_;
  std::optional<double> nodata_;
  std::vector<float> palette_;
};

}  // namespace croft
