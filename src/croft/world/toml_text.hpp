#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "croft/graph/setting.hpp"

namespace croft {

// Values as TOML, which read back the same.
std::string toml_string(std::string_view text);
std::string toml_number(double number);
std::string toml_numbers(std::initializer_list<double> numbers);
/// Bare where it can be.
std::string toml_key(std::string_view key);

/// A TOML file that is changed in place, so that its comments, order and line endings stay. Members throw an Error if
/// the text is not TOML, or would not be.
class TomlText {
 public:
  using Path = std::vector<std::string>;

  TomlText(std::string text, std::string file);

  const std::string& text() const { return text_; }
  /// Those of the table at that path, in the order written.
  std::vector<std::string> keys_in(const Path& path) const;

  /// Takes out the lines that make the table, and puts `lines`, which start with its heading, in their place. A new
  /// table goes above the heading of `before`, or at the end.
  void replace_table(const Path& path, const std::string& lines, const std::optional<Path>& before = {});

 private:
  /// A heading, or a key with its value, on whole lines.
  struct Statement {
    Path path;
    bool is_heading = false;
    std::size_t begin = 0, end = 0;
  };

  std::vector<Statement> statements() const;

  std::string text_;
  std::string file_;
  Setting root_;
};

}  // namespace croft
