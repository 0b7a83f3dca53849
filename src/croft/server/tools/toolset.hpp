#pragma once

#include <span>
#include <string_view>

#include "croft/server/document/commands.hpp"
#include "croft/server/frame.hpp"
#include "croft/server/version.hpp"

// What the hand tools ask of the server. Each is handed the latest version, which it may open, and throws an Error to
// refuse.

namespace croft::server {

struct ToolCommand {
  std::string_view name;
  Edited (*apply)(const Version& version, const Json& given);
};

struct ToolQuery {
  std::string_view name;
  Json (*answer)(const Version& version, const Json& given, Arrays& arrays);
};

struct Toolset {
  std::span<const ToolCommand> commands;
  std::span<const ToolQuery> queries;
};

/// Null if there is none of that name.
const ToolCommand* find_tool_command(std::string_view name);
const ToolQuery* find_tool_query(std::string_view name);

}  // namespace croft::server
