#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "croft/world/toml_patch.hpp"

namespace croft {

// Values as TOML, which read back the same.
std::string toml_string(std::string_view text);
std::string toml_number(double number);
std::string toml_numbers(std::initializer_list<double> numbers);
/// Bare where it can be.
std::string toml_key(std::string_view key);
/// With dots between them.
std::string toml_keys(const TomlPath& keys);
/// On one line.
std::string toml_value(const Setting& value);
/// The same, but a long list of lists or of tables has a line for each.
std::string toml_laid_out(const Setting& value);
/// What goes under a table's heading.
std::string toml_lines(const Setting& table);
/// A key with its value, and a line end. A list of lists has a line for each.
std::string toml_entry(const Setting& entry);

/// A TOML file that is changed in place, so that its comments, order and line endings stay. Members throw an Error if
/// the text is not TOML, or would not be.
class TomlText {
 public:
  using Path = TomlPath;

  TomlText(std::string text, std::string file);

  const std::string& text() const { return text_; }
  /// Null if there is none.
  const Setting* find(const Path& path) const { return setting_at(root_, path); }
  /// Those of the table at that path, in the order written.
  std::vector<std::string> keys_in(const Path& path) const;

  /// Changes only what differs, wherever and however it is written. No path may lie within another.
  void change(std::vector<TomlChange> changes);
  /// Changes the last key of the path.
  void rename(const Path& path, const std::string& name);
  /// Replaces the comment lines directly above a table or a value.
  void set_note(const Path& path, std::string_view words);
  /// Writes a section that is in { } or [ ] under headings, so that more can follow.
  void unfold(const std::string& section);
  /// Adds lines that start with a heading, after a blank one.
  void append(std::string_view lines);
  /// Adds a section's heading unless there is such a section: above the section `before`, or last.
  void start_table(const std::string& section, const std::string& before);
  /// By name, each table in a section as lines that start with its note and its heading, and hold all its comments.
  std::map<std::string, std::string> tables_in(const std::string& section) const;

  /// Takes out the lines that make the table, and puts `lines`, which start with its heading, in their place. A new
  /// table goes above the heading of `before`, or at the end.
  void replace_table(const Path& path, const std::string& lines, const std::optional<Path>& before = {});
  /// Takes out the lines that make a table or a value, with the comments among them and just above, and returns them.
  std::string cut(const Path& path);
  /// The same for many paths of one length, in one pass.
  std::map<Path, std::string> cut_each(const std::set<Path>& paths);
  /// Calls `edit` for each of those tables of a section. Where a table is written in one piece, under its heading, it
  /// is handed a text of that alone, so that many edits cost no more than reading the file.
  void edit_tables(const std::string& section, const std::set<std::string>& names,
                   const std::function<void(const std::string& name, TomlText& text)>& edit);
  /// Writes each table in a section under its own heading, in the same order, unless all have one already.
  void give_headings(const std::string& section);

  /// Sets a key of a table that has a heading. Of a list of lists, only the items that change are written again. A new
  /// key goes above the first of `later_keys` that is there, or last.
  void set(const Path& table, const Setting& entry, std::span<const std::string_view> later_keys = {});
  /// Whether a comment shares a line with the value.
  bool has_comment(const Path& path) const;

 private:
  std::string with_own_line_ends(std::string_view lines) const;
  void take(std::string changed);

  std::string text_;
  std::string file_;
  Setting root_;
};

}  // namespace croft
