#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/error.hpp"
#include "croft/core/vectors.hpp"

namespace croft {

/// An entity or an entry of a table: the pairs from one code 0 to the next. Its members throw an Error with a line.
struct DxfRecord {
  struct Pair {
    int code = 0, line = 0;
    std::string_view text;

    double number() const;
  };

  std::string_view type;
  int line = 0;
  std::vector<Pair> pairs;

  /// With escapes such as \U+00E9 undone. Empty if it is not there.
  std::string text(int code) const;
  double number(int code, double otherwise = 0) const;
  bool has_flag(int code, int flag) const;
  /// From that code and those 10 and 20 above it.
  Vec3 place(int code, Vec3 otherwise = {}) const;
  /// The same for each time that the code occurs.
  std::vector<Vec3> places(int code) const;
  std::vector<double> numbers(int code) const;
};

/// What a DXF holds that bears on its shapes. The text must outlive it.
struct DxfFile {
  struct Block {
    Vec3 base;
    std::vector<DxfRecord> entities;
  };

  /// Throws an Error with a line and no file.
  explicit DxfFile(std::string_view text);

  int units = 0;
  std::vector<DxfRecord> entities;
  /// By their names in lower case, as are the layers.
  std::map<std::string, Block> blocks;
  std::map<std::string, bool> layer_is_hidden;
};

}  // namespace croft
