#include "croft/graph/stored_points.hpp"

#include <algorithm>

#include "croft/core/lattice.hpp"

namespace croft {
namespace {

// Anchors are sorted into strips that run east, and along each strip.
constexpr Metres kStripHeight = 16;

}  // namespace

StoredPoints::StoredPoints(Points points) : points_(std::move(points)) {
  entries_.reserve(points_.size);
  for (std::uint32_t row = 0; row < points_.size; ++row) {
    entries_.push_back({square_index(points_[Field::anchor_y][row], kStripHeight), points_[Field::anchor_x][row], row});
  }
  std::ranges::sort(entries_);
}

Points StoredPoints::anchored_in(const Region& region) const {
  const auto first_from = [&](std::int64_t strip) {
    return std::ranges::lower_bound(entries_, Entry{strip, region.west, 0});
  };
  const std::int64_t last_strip = square_index(region.north, kStripHeight);
  std::vector<std::uint32_t> rows;
  auto entry = first_from(square_index(region.south, kStripHeight));
  while (entry != entries_.end() && entry->strip <= last_strip) {
    if (entry->x < region.west || entry->x >= region.east) {
      entry = first_from(entry->strip + (entry->x < region.west ? 0 : 1));
      continue;
    }
    if (region.contains(entry->x, points_[Field::anchor_y][entry->row])) {
      rows.push_back(entry->row);
    }
    ++entry;
  }
  return points_.subset(rows);
}

}  // namespace croft
