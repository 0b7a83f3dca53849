#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>

#include "croft/world/world.hpp"

// These throw an Error, before anything is written, for output that is sure to be too large. The writers refuse the
// rest as they come to it.

namespace croft {

/// For the formats themselves, by the terrain alone. It evaluates nothing.
void check_terrain_fits(World& world, const Region& region, const std::set<std::string>& formats);

/// For the formats, and for the free space of the folder's disk. Instances are known only up to a bound. Where that is
/// too many they are counted, which is many times faster than writing them.
void check_export_fits(World& world, BuildRequest request, const std::set<std::string>& formats,
                       const std::filesystem::path& folder);
/// The same for cells that have been made.
void check_export_fits(const BuildTotals& totals, const std::set<std::string>& formats,
                       const std::filesystem::path& folder);

/// For a picture of those slots, which is held in memory. Points are counted in the same way.
void check_picture_fits(World& world, std::span<const Slot> slots, const Region& region);

}  // namespace croft
