#pragma once

#include <cstddef>

#include "croft/data/points.hpp"

namespace croft {

/// Rows of attributes with no place: a single value, an asset list, a layer's settings.
struct Table {
  std::size_t size = 0;
  Attributes attributes;
};

/// A table's rows as points at the origin, so that one piece of code serves both. Their ids are their numbers, from 0.
Points as_points(const Table& table);

}  // namespace croft
