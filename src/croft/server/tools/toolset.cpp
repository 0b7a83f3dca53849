#include "croft/server/tools/toolset.hpp"

#include <algorithm>
#include <vector>

#include "croft/server/tools/blocks/block_tools.hpp"
#include "croft/server/tools/brushes/brush_tools.hpp"
#include "croft/server/tools/curves/curve_tools.hpp"
#include "croft/server/tools/instances/instance_tools.hpp"
#include "croft/server/tools/walls/wall_tools.hpp"

namespace croft::server {

namespace {

std::vector<Toolset> all_toolsets() {
  return {curve_tools(), instance_tools(), block_tools(), brush_tools(), wall_tools()};
}

template <class Entry>
const Entry* find_in_toolsets(std::span<const Entry> Toolset::* list, std::string_view name) {
  for (const Toolset& toolset : all_toolsets()) {
    if (const auto found = std::ranges::find(toolset.*list, name, &Entry::name); found != (toolset.*list).end()) {
      return &*found;
    }
  }
  return nullptr;
}

}  // namespace

const ToolCommand* find_tool_command(std::string_view name) { return find_in_toolsets(&Toolset::commands, name); }

const ToolQuery* find_tool_query(std::string_view name) { return find_in_toolsets(&Toolset::queries, name); }

}  // namespace croft::server
