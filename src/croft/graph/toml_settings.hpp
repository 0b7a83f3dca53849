#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "croft/core/file_view.hpp"
#include "croft/graph/setting.hpp"

namespace croft {

/// TOML as a map of settings, in the order written, each with the line of its key. Throws an Error.
Setting parse_toml(std::string_view text, const std::string& file);
/// The same for a file that must start with that `format`.
Setting read_versioned_toml(const FileView& files, const std::filesystem::path& file, int known_format);

}  // namespace croft
