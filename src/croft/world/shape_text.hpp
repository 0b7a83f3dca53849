#pragma once

#include <string>

#include "croft/data/curve.hpp"

namespace croft {

/// One row as a TOML table on one line.
std::string toml_attributes(const Attributes& attributes, std::size_t row);

/// The file of one curve, which reads back with the same vertices, ids and attributes.
std::string curve_file_text(const Curves& curves, std::size_t row);

}  // namespace croft
