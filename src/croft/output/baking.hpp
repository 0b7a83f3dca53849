#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "croft/world/world.hpp"

namespace croft {

struct Baked {
  std::string node;
  DataKind kind = DataKind::points;
  std::uint64_t count = 0;
  /// Deleting it undoes the bake.
  std::filesystem::path file;
};

/// Writes what those nodes give in the region to the world's folder `baked`, where it then stands in for them. With no
/// nodes, it takes every spawn and mesh output that has anything there. Throws an Error, having changed nothing that
/// the world reads.
std::vector<Baked> bake(World& world, std::span<const std::string> nodes, const std::optional<Region>& region);

}  // namespace croft
