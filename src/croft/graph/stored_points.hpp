#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "croft/data/points.hpp"

namespace croft {

/// Points that were made all at once, sorted so that a tile finds its own without looking at the rest.
class StoredPoints {
 public:
  explicit StoredPoints(Points points);

  Points anchored_in(const Region& region) const;

 private:
  struct Entry {
    std::int64_t strip;
    Metres x;
    std::uint32_t row;

    auto operator<=>(const Entry&) const = default;
  };

  Points points_;
  std::vector<Entry> entries_;
};

}  // namespace croft
