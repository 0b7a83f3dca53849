#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "croft/formats/tiff_file.hpp"

namespace croft {

/// How a TIFF stores its first channel.
class TiffSamples {
 public:
  /// Throws for a kind of sample that is no height.
  explicit TiffSamples(const TiffFile& tiff);

  double full_scale() const;
  /// The value of the blocks that a sparse file leaves out.
  float absent() const;
  /// From a row of decompressed pixels. Nodata becomes NaN.
  void convert(const unsigned char* row, std::span<float> out) const;

 private:
  using Decode = double (*)(const unsigned char* row, std::size_t index, unsigned bits);

  unsigned bits_;
  unsigned format_;
  std::size_t channels_;
  Decode decode_;
  std::optional<double> nodata_;
  std::vector<float> palette_;
};

}  // namespace croft
