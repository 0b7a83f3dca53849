#pragma once

#include <string>

#include "croft/data/attributes.hpp"

namespace croft {

/// A vector or a rotation is a list.
std::string json_value(const Values& values, std::size_t row);

/// An object of one row's attributes, but for the one named `left_out`.
std::string json_attributes(const Attributes& attributes, std::size_t row, std::string_view left_out = "");

}  // namespace croft
