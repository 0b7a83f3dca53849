#pragma once

#include <filesystem>
#include <memory>

#include "croft/core/file_view.hpp"
#include "croft/graph/node.hpp"

namespace croft {

/// The node that a Lua file declares. Throws an Error at the script's line.
std::shared_ptr<const NodeType> read_script_type(const FileView& files, const std::filesystem::path& file);

}  // namespace croft
