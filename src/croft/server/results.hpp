#pragma once

#include <functional>

#include "croft/server/frame.hpp"
#include "croft/server/version.hpp"

// What can be said of all of a world. These throw only Cancelled.

namespace croft::server {

/// The fields of a `results` message, but for its kind, version and progress. The world must not share its tiles.
Json whole_results(const OpenVersion& opened, const std::filesystem::path& folder,
                   const std::function<void(double)>& progress);

/// The paths of the nodes that have been planned directly in that scope.
std::vector<std::string> nodes_in_scope(const OpenVersion& opened, const std::string& scope);

/// A build also counts the points just beyond the bounds that it needs. Unless the node has very many, this puts the
/// count of those within into the results. Returns whether that differs.
bool recount(const OpenVersion& opened, const std::string& path, Json& results);

/// Null unless the node gives a raster.
Frame thumbnail_of(const OpenVersion& opened, std::uint64_t version, const std::string& path);

}  // namespace croft::server
