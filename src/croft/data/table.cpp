#include "croft/data/table.hpp"

#include <numeric>

namespace croft {

Points as_points(const Table& table) {
  Buffer<std::uint64_t> numbers(table.size);
  std::iota(numbers.begin(), numbers.end(), 0);
  Points points = Points::born_at(numbers, 0.0, 0.0);
  points.attributes = table.attributes;
  return points;
}

}  // namespace croft
