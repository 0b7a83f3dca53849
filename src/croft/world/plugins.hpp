#pragma once

#include <filesystem>
#include <vector>

#include "croft/graph/subgraph.hpp"

// A plug-in is native code with all the user's rights, so nothing in a world leads here.

namespace croft {

/// Adds its nodes to those of every world that is opened from now on. Throws an Error, before any of its code has run,
/// if it was built for another version.
void load_plugin(const std::filesystem::path& file);
/// Those that are listed under `plugins` in the user's settings.toml, if there is one.
void load_plugins_of_user();

std::vector<CustomType> plugin_types();

}  // namespace croft
