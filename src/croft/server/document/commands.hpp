#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "croft/core/file_view.hpp"

namespace croft::server {

struct Edited {
  FileView files;
  /// For undo, such as `Set "density"`.
  std::string label;
  std::vector<std::string> made;
};

/// Takes a `GraphCommand` or a `WorldCommand` of commands.ts, with its `positions`. Throws an Error if it is refused,
/// and nlohmann's exceptions if it is malformed.
Edited apply_command(const std::filesystem::path& world_file, const FileView& files,
                     const nlohmann::ordered_json& command);

/// The text for the command `paste`.
std::string copy_nodes(const std::filesystem::path& world_file, const FileView& files, const std::string& graph,
                       const std::vector<std::string>& nodes);

}  // namespace croft::server
