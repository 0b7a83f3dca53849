#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "croft/data/attributes.hpp"

namespace croft {

/// The count, extremes and mean of a column that is seen a part at a time; of a text column, how often each text
/// occurs.
struct ColumnSummary {
  std::uint64_t count = 0;
  double least = 0, greatest = 0, sum = 0;
  std::map<std::string, std::uint64_t> texts;

  void add(double number);
  /// The first part of the first `rows` values.
  void add(const Values& values, std::size_t rows);
  double mean() const { return sum / static_cast<double>(count); }
};

}  // namespace croft
