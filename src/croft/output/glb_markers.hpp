#pragma once

#include <span>
#include <string>
#include <vector>

#include "croft/data/model.hpp"
#include "croft/engine/chunk.hpp"

namespace croft {

/// The JSON of an empty glTF node for each instance of a marker, relative to its cell's south-west corner. Its `extras`
/// hold the id, the asset, the marker and the asset's properties as that instance has them.
std::vector<std::string> marker_nodes(const Chunk& chunk, std::span<const Asset> assets);

}  // namespace croft
