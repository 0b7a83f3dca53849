#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "croft/data/column.hpp"
#include "croft/data/lexicon.hpp"

namespace croft {

enum class ValueType { boolean, integer, number, vector, rotation, text };

/// "bool", "int", "float", "vector", "rotation" or "string".
std::string_view type_name(ValueType type);

/// How many numbers make one value.
constexpr std::size_t part_count(ValueType type) {
  if (type == ValueType::vector) {
    return 3;
  }
  return type == ValueType::rotation ? 4 : 1;
}

/// Bools, ints and floats: any of them serves where a number is wanted.
constexpr bool is_numeric(ValueType type) { return type <= ValueType::number; }

/// The names of a vector's or a rotation's parts, a letter each.
constexpr std::string_view kPartNames = "xyzw";

/// A value of one type for each row.
struct Values {
  ValueType type = ValueType::number;
  std::array<Numbers, 4> parts;
  SharedLexicon lexicon;  ///< For text.

  /// What a row holds if it was never given a value: 0, no rotation, or the empty text.
  static Values blank(ValueType type);
  static Values of_text(std::string_view text);

  const std::string& text(std::size_t row) const;
};

struct Attribute {
  std::string name;
  Values values;
};

/// Named values, kept in order of name so that the order of setting them cannot matter.
class Attributes {
 public:
  const Values* find(std::string_view name) const;
  void set(std::string_view name, Values values);
  void erase(std::string_view name);

  std::size_t size() const { return list_.size(); }
  auto begin() const { return list_.begin(); }
  auto end() const { return list_.end(); }
  auto begin() { return list_.begin(); }
  auto end() { return list_.end(); }

 private:
  std::vector<Attribute> list_;
};

/// Of one row's value.
std::uint64_t content_hash(const Values& values, std::size_t row);
/// Of one row's names and values.
std::uint64_t content_hash(const Attributes& attributes, std::size_t row);

}  // namespace croft
