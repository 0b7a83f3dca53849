#pragma once

#include <span>
#include <string_view>

#include "croft/data/points.hpp"

namespace croft {

/// A name by which users read and write the fields that every point has.
struct BuiltIn {
  std::string_view name;
  ValueType type;
  Field first;
};

std::span<const BuiltIn> built_ins();
const BuiltIn* find_built_in(std::string_view name);

/// Whether a name is taken, by a built-in or by a fixed column of the output, and so cannot be an attribute's.
bool is_reserved(std::string_view name);

}  // namespace croft
