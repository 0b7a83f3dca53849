#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/error.hpp"
#include "croft/core/vectors.hpp"
#include "croft/data/attributes.hpp"

namespace croft {

struct PointSheetOptions {
  /// The titles of x, y, z and the ids, in any letter case. Usual ones stand in for those that are empty.
  std::array<std::string, 4> titles;
  std::optional<bool> decimal_comma;
};

/// The rows of a CSV that have a place.
struct PointSheet {
  /// In the file's own coordinates.
  std::vector<Vec3> places;
  /// Empty if it has no column of ids.
  std::vector<std::string> keys;
  std::vector<int> lines;
  /// The other columns, under their titles.
  Attributes attributes;

  /// The titles that x, y, z and the ids were found under, or empty.
  std::array<std::string, 4> titles;
  /// Whether those say that x and y are longitude and latitude.
  bool is_in_degrees = false;
  char separator = ',';
  bool decimal_comma = false;
  int title_line = 0;
  std::vector<Diagnostic> warnings;

  std::size_t bytes() const { return places.size() * (64 + 8 * attributes.size()); }
};

/// Throws an Error located in the file.
PointSheet read_point_sheet(std::string_view bytes, const std::string& file, const PointSheetOptions& options = {});

}  // namespace croft
