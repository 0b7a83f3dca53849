#pragma once

#include <string>
#include <vector>

#include "croft/core/vectors.hpp"
#include "croft/world/edits/written_world.hpp"

namespace croft {

/// TOML with the tables `nodes`, `params` for the parameters that they read, and `positions`. Its paths are relative to
/// the world's folder. Layers, inputs and outputs are left out.
std::string copied_nodes(const WrittenWorld& world, const WrittenGraph& graph, const std::vector<std::string>& ids);

/// Takes such text, or any with a table `nodes`. Names that are taken are changed, and parameters that the graph lacks
/// are declared. `at` is for their top left corner on the canvas.
Made paste_nodes(const WrittenWorld& world, const WrittenGraph& graph, const std::string& text, Vec2 at);

}  // namespace croft
