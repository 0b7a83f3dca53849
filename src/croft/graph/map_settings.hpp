#pragma once

#include "croft/data/map_system.hpp"
#include "croft/graph/node_settings.hpp"

namespace croft {

inline constexpr Param<std::string> kCrs{
    "crs",
    R"(What the file's coordinates are: a system such as "EPSG:4326", or "local" for the world's own.)",
    {.otherwise = "as the file says"}};

/// The system that a text names. Throws an Error at its place.
MapSystem system_in(const Setting& name);
/// The node's `crs`, or else the file's own.
MapSystem system_of(const NodeSettings& node, const MapSystem& own = {});

/// Throws an Error at the pin, with the line to add, unless places in that system can be brought into the world.
/// `middle` is one of them.
void check_can_place(const NodeSettings& node, const Pin& file, const MapSystem& system, Vec2 middle);

}  // namespace croft
