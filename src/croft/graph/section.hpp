#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "croft/graph/parameters.hpp"

namespace croft {

/// Reads a table with fixed keys, noting each problem and going on, so that all are told at once.
class Section {
 public:
  /// `title` opens each message, as in `asset "pine"`. Keys other than those listed are problems.
  Section(const Setting& table, std::string title, std::initializer_list<std::string_view> keys,
          std::vector<Diagnostic>& problems);

  const Setting* find(std::string_view key) const { return table_.find(key); }
  /// Nothing if it is left out with no initial value, or is wrong.
  template <class T>
  std::optional<T> operator[](const Param<T>& pin) {
    const std::optional<Setting> setting = checked(pin);
    return setting ? std::optional(parameter_value<T>(*setting)) : std::nullopt;
  }
  std::optional<Setting> checked(const Pin& pin);
  /// The table under that key. It is empty if it is left out, or is something else.
  Setting table(std::string_view key);

  /// Notes the Error that `work` throws, at `place` if the error has no line.
  void attempt(const Location& place, const std::function<void()>& work);
  void report(const Location& place, std::string_view problem);
  /// Whether no problem has been noted since this was made.
  bool sound() const { return problems_.size() == known_problems_; }

 private:
  const Setting& table_;
  std::string title_;
  std::vector<Diagnostic>& problems_;
  std::size_t known_problems_;
  bool misshapen_ = false;
};

}  // namespace croft
