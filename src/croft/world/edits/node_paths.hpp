#pragma once

#include <map>
#include <string>
#include <string_view>

#include "croft/world/edits/written_world.hpp"

namespace croft {

/// For some nodes and layers of one graph: what takes the place of their names in paths, such as "use/name".
struct PathChange {
  const WrittenGraph& graph;
  std::map<std::string, std::string> names;
};

/// Has all that goes by the paths of nodes follow them: hand edits, bakes, and painted and sculpted tiles. Throws an
/// Error where one cannot.
void follow_paths(Draft& draft, const WrittenWorld& world, const PathChange& change);

/// If a `paint` or a `sculpt` of the world's own graph shares its usual folder with something else that names it:
/// that folder, which must then stay where it is.
std::optional<std::filesystem::path> shared_folder_of(const WrittenWorld& world, const WrittenGraph& graph,
                                                      const WrittenNode& node);

}  // namespace croft
