#pragma once

#include <vector>

#include "croft/data/column.hpp"

namespace croft {

/// The rows below `size` that are not among those listed, in order.
inline Rows other_rows(std::span<const std::uint32_t> rows, std::size_t size) {
  std::vector<bool> listed(size);
  for (const std::uint32_t row : rows) {
    listed[row] = true;
  }
  return rows_where(size, [&](std::size_t row) { return !listed[row]; });
}

}  // namespace croft
