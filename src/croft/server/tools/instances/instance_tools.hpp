#pragma once

#include "croft/server/tools/toolset.hpp"
#include "croft/world/instances/selection.hpp"

// The JSON of editor/src/api/tools/instances.ts.

namespace croft::server {

std::span<const ToolCommand> instance_commands();
std::span<const ToolQuery> instance_queries();

inline Toolset instance_tools() { return {instance_commands(), instance_queries()}; }

// These throw an Error for an id that is none.
std::uint64_t instance_id_from(const Json& json);
/// From the field `instances`.
std::vector<InstanceName> instance_names_in(const Json& given);

}  // namespace croft::server
