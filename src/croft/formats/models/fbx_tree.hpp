#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/error.hpp"

namespace croft {

/// A node of an FBX file that has been read.
struct FbxNode {
  struct Value {
    std::int64_t whole = 0;
    double number = 0;
    std::string text;
  };

  std::string name;
  std::vector<Value> values;
  /// Its list of numbers, if it has one.
  std::vector<double> list;
  std::vector<FbxNode> children;

  /// These give a blank one where there is none.
  const FbxNode& operator[](std::string_view child) const;
  const Value& value(std::size_t index = 0) const;
  /// The entry of that name in its "Properties70", whose own values start at 4.
  const FbxNode& property(std::string_view key) const;
};

/// The root of a binary or an ASCII file of version 7. Throws an Error located in the file.
FbxNode parse_fbx(std::string_view bytes, const std::string& file);

[[noreturn]] void refuse_damaged_fbx(const Location& place, std::string_view cause);

}  // namespace croft
