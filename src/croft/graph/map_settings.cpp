#include "croft/graph/map_settings.hpp"

#include <fmt/core.h>

#include "croft/algorithms/geo/projection.hpp"
#include "croft/formats/map_systems.hpp"

namespace croft {

MapSystem system_in(const Setting& name) {
  if (const std::optional<MapSystem> system = named_system(name.text)) {
    return *system;
  }
  throw Error(name.where, fmt::format(R"("crs" is {}; write a code such as "EPSG:4326", or "local")", name.written()));
}

MapSystem system_of(const NodeSettings& node, const MapSystem& own) {
  return node.given(kCrs) ? system_in(node.setting(kCrs)) : own;
}

void check_can_place(const NodeSettings& node, const Pin& file, const MapSystem& system, Vec2 middle) {
  const MapSystem& world = node.world_map();
  if (can_convert(system, world)) {
    return;
  }
  const std::string start = fmt::format("{} is in {}", node.setting(file).text, system_name(system));
  if (system.kind == MapSystem::Kind::other && system.epsg == 0) {
    node.fail(file, start + R"(; name its "crs", or convert it to EPSG:4326 with gdalwarp or ogr2ogr)");
  }
  if (!world.is_on_earth()) {
    node.fail(file, fmt::format(R"({}, and the world has no place on the Earth; add this under [world]: {} (or set )"
                                R"(crs = "local" here, to take the numbers as they are))",
                                start, geo_origin_line(system, middle)));
  }
  node.fail(file, fmt::format("{}, which Croft cannot convert to the world's {}; convert it to EPSG:{} with gdalwarp "
                              "or ogr2ogr",
                              start, system_name(world), world.epsg != 0 ? world.epsg : kLongitudeLatitude.epsg));
}

}  // namespace croft
