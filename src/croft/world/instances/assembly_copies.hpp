#pragma once

#include "croft/world/edits/written_world.hpp"
#include "croft/world/instances/selection.hpp"

// The copies of an assembly that are placed by hand. Each is a named place in a `points` node, onto which a
// `copy_points` stamps the assembly.

namespace croft {

/// The attribute by which a part tells its copy.
inline constexpr std::string_view kCopyAttribute = "name";

/// The names of its copies. One that has none has an empty one.
std::vector<std::string> copies_of(const WrittenWorld& world, const std::string& assembly);

/// `at` has its z from the ground. The first copy brings the nodes. It has made the copy's name.
Made place_copy(const WrittenWorld& world, const std::string& assembly, Vec3 at, double yaw);

/// Moves, turns about the vertical, scales evenly or removes the whole copies that those instances are parts of.
FileView change_copies(const WrittenWorld& world, std::span<const FoundInstance> instances, const SharedChange& change);

}  // namespace croft
