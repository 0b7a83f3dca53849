#pragma once

#include <cstdint>
#include <string>

#include "croft/graph/layout.hpp"

namespace croft {

/// A wrapping 128-bit sum of a hash for each point and sample, so neither order nor tiling can change it.
struct Digest {
  std::uint64_t low = 0, high = 0;

  /// Ids, transforms and attributes: all that an instance carries into the output.
  void add_instances(const Points& points);
  void add_samples(const Raster& raster);
  /// All of the data that later nodes can read.
  void add_all(const Data& data);
  /// With the parents of points, and the surfaces that they stand on.
  void add_exactly(const Data& data);

  Digest& operator+=(const Digest& other);
  bool operator==(const Digest&) const = default;
  /// 32 hexadecimal digits.
  std::string text() const;
};

}  // namespace croft
