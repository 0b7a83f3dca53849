#pragma once

#include "croft/engine/scope.hpp"
#include "croft/graph/prefab.hpp"

namespace croft {

/// The prefab that a node names. Each build of it is a small world of its own, with no bounds and no hand edits. The
/// assets that it brings are added to the scope's world.
std::shared_ptr<const Prefab> plan_prefab(Scope& scope, const SettledNode& node, std::map<const Pin*, Setting> fixed);

}  // namespace croft
