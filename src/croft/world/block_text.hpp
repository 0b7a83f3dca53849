#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>

#include "croft/graph/block_file.hpp"
#include "croft/world/toml_text.hpp"

namespace croft {

// These change a block's table, which is a map whose key is the block's name.

void set_key(Setting& table, std::string_view key, std::optional<Setting> value);
void set_place(Setting& table, const BlockPlace& place);
void set_model_scale(Setting& table, Vec3 scale);
/// Its first material is taken for the block's own.
void set_solid(Setting& table, const Solid& solid);

/// A block file that is being changed. Only the text of values that change is written again. Changes and
/// removals wait, so that any number of them take one pass over the file.
class BlockText {
 public:
  /// A file that is not there starts empty.
  BlockText(FileView files, std::filesystem::path path);

  /// Once for each block.
  void change(const Setting& was, const Setting& now);
  /// Above the block `before`; with none, last.
  void insert(std::span<const Setting> tables, const std::string& before = "");
  void move(std::span<const std::string> names, const std::string& before);
  void remove(const std::string& name);
  /// Declares the material if it is new.
  void set_color(const std::string& material, const Setting& color);

  /// The files with the change. Throws an Error if this one would no longer be read.
  FileView finish();

 private:
  /// With all that has been waiting.
  TomlText& text();

  FileView files_;
  std::filesystem::path path_;
  TomlText text_;
  /// By name: a block's table as it was, and as it is to be.
  std::map<std::string, std::pair<Setting, Setting>> changes_;
  std::set<TomlPath> removals_;
};

/// The files with another table for one block.
FileView with_block_table(const FileView& files, const FoundBlock& found, const Setting& table);

}  // namespace croft
