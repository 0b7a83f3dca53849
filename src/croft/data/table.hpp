#pragma once

#include <cstddef>

#include "croft/data/attributes.hpp"

namespace croft {

/// Rows of attributes with no place: a single value, an asset list, a layer's settings.
struct Table {
  std::size_t size = 0;
  Attributes attributes;
};

}  // namespace croft
