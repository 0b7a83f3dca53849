#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "croft/core/file_view.hpp"

namespace croft {

struct TileName {
  std::filesystem::path path;
  /// What stood for "x", "y", "-y" and "z".
  std::map<std::string, std::int64_t> numbers;
};

/// Whether the path holds "*", "{x}", "{y}", "{-y}" or "{z}".
bool is_tile_pattern(const std::filesystem::path& path);

/// The files that match, in order of name. "*" stands for any part of a name, and the others for whole numbers. They
/// may be in the names of folders too.
std::vector<TileName> find_tiles(const FileView& files, const std::filesystem::path& pattern);

}  // namespace croft
