#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "croft/data/map_system.hpp"

namespace croft {

/// By its number in the EPSG registry. Datums that lie within a few metres of WGS 84 count as that.
MapSystem epsg_system(int code);

/// From "EPSG:32611", an OGC name, the text of a .prj file, or "local". Nothing if it is none of those.
std::optional<MapSystem> named_system(std::string_view name);

/// As "UTM zone 11N (EPSG:32611)".
std::string system_name(const MapSystem& system);

/// The line of `[world]` that puts the world's (0, 0) near that place.
std::string geo_origin_line(const MapSystem& system, Vec2 place);

/// What names the world's own metres in a GeoJSON file. GDAL understands it too.
inline constexpr std::string_view kLocalSystemName = R"(LOCAL_CS["Croft",UNIT["metre",1]])";

}  // namespace croft
