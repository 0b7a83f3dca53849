#include "croft/data/point_order.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace croft {

Points sorted_by_id(const Points& points) {
  if (points.size < 2) {
    return points;
  }
  const std::span<const std::uint64_t> ids = points.ids.values();
  const auto bits = static_cast<int>(std::bit_width(points.size));
  Rows starts((std::size_t{1} << bits) + 1, 0);
  for (const std::uint64_t id : ids) {
    ++starts[(id >> (64 - bits)) + 1];
  }
  constexpr std::uint32_t kMostForInsertion = 32;
  const bool crowded = *std::ranges::max_element(starts) > kMostForInsertion;
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Rows rows(points.size);
  for (std::uint32_t row = 0; row < points.size; ++row) {
    rows[starts[ids[row] >> (64 - bits)]++] = row;
  }
  if (crowded) {
    std::ranges::sort(rows, {}, [&](std::uint32_t row) { return std::pair(ids[row], row); });
  }
  for (std::size_t next = 1; next < rows.size(); ++next) {
    for (std::size_t at = next; at > 0 && ids[rows[at - 1]] > ids[rows[at]]; --at) {
      std::swap(rows[at - 1], rows[at]);
    }
  }
  return points.subset(rows);
}

}  // namespace croft
