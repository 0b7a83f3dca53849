#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/error.hpp"

namespace croft {

/// A value as a user wrote it, with its place.
struct Setting {
  enum class Kind { boolean, integer, number, text, list, map };

  Kind kind = Kind::map;
  std::string key;  ///< Its name in the map that holds it.
  Location where;
  double number = 0;         ///< Also of a boolean or an integer.
  std::int64_t integer = 0;  ///< With all 64 bits.
  std::string text;
  std::vector<Setting> items;  ///< Of a list or a map, in the order written.

  static Setting of_number(double number) { return {.kind = Kind::number, .number = number}; }
  static Setting of_integer(std::int64_t integer) {
    return {.kind = Kind::integer, .number = static_cast<double>(integer), .integer = integer};
  }
  static Setting of_text(std::string text) { return {.kind = Kind::text, .text = std::move(text)}; }

  bool is_number() const { return kind == Kind::integer || kind == Kind::number; }
  bool is_text() const { return kind == Kind::text; }
  const Setting* find(std::string_view name) const;
  /// Of its value and the keys inside it, but not of its place.
  std::uint64_t hash() const;
  /// As TOML.
  std::string written() const;
  /// Gives it and all inside it one place.
  void place_at(const Location& place);
};

}  // namespace croft
