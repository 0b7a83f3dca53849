#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "croft/core/file_view.hpp"
#include "croft/world/toml_text.hpp"

namespace croft {

/// A world's files, and the names or ids of what an edit has made in them.
struct Made {
  FileView files;
  std::vector<std::string> names;
};

/// The TOML files that one command changes. Each keeps its encoding. Members throw an Error if a file is not TOML.
class Draft {
 public:
  explicit Draft(FileView files) : files_(std::move(files)) {}

  /// With the changes so far. A file that is not there starts with its `format`.
  TomlText& text(const std::filesystem::path& file);
  /// Changes wait until the text is asked for, since many at once take no longer than one.
  void change(const std::filesystem::path& file, TomlChange change) { waiting_[file].push_back(std::move(change)); }
  /// For a file that is not changed as TOML.
  void write(const std::filesystem::path& file, std::optional<std::string> bytes);

  const FileView& files() const { return files_; }
  /// A file whose text is as it was is left alone.
  FileView finished();

 private:
  struct Opened {
    std::string bytes, first_text;
    TomlText text;
  };

  FileView files_;
  std::map<std::filesystem::path, Opened> opened_;
  std::map<std::filesystem::path, std::vector<TomlChange>> waiting_;
};

/// An item for a table.
Setting keyed(std::string key, Setting value);
Setting text_setting(std::string key, std::string text);
Setting truth(bool value);
Setting list_of_numbers(std::initializer_list<double> numbers);
Setting list_of_texts(const std::vector<std::string>& texts);
/// Of a text, or of a list of them. Null has none.
std::vector<std::string> texts_of(const Setting* setting);
/// Throws an Error unless the text is one value of TOML.
Setting value_from_toml(std::string_view text);

}  // namespace croft
