#include "croft/world/geo_origin.hpp"

#include "croft/algorithms/geo/projection.hpp"
#include "croft/graph/map_settings.hpp"
#include "croft/graph/section.hpp"

namespace croft {
namespace {

constexpr Param<double> kLongitude{"longitude", "", {.min = -180, .max = 180, .unit = "degrees"}};
constexpr Param<double> kLatitude{"latitude", "", {.min = -89, .max = 89, .unit = "degrees"}};
constexpr Param<double> kMapX{"x", "", {.initial = 0, .min = -1e8, .max = 1e8}};
constexpr Param<double> kMapY{"y", "", {.initial = 0, .min = -1e8, .max = 1e8}};

MapSystem on_map(const Setting& origin, Section& section) {
  MapSystem system = system_in(*origin.find("crs"));
  const Vec2 place{section[kMapX].value_or(0), section[kMapY].value_or(0)};
  if (!system.is_on_earth()) {
    throw Error(R"("crs" must be that of a map, such as "EPSG:32611")");
  }
  // Their units are not metres on the ground.
  if (system.kind == MapSystem::Kind::geographic || system.kind == MapSystem::Kind::web_mercator) {
    return system_centred_on(converted(place, system, kLongitudeLatitude));
  }
  system.false_origin = system.false_origin - place * system.unit;
  system.unit = 1;
  return system;
}

}  // namespace

MapSystem read_geo_origin(const Setting& origin, std::vector<Diagnostic>& problems) {
  const std::string title = R"("geo_origin")";
  MapSystem system = system_centred_on({});
  if (origin.kind != Setting::Kind::map) {
    problems.push_back({origin.where, title + " must name its parts, as in { longitude = -3.19, latitude = 55.95 }"});
  } else if (const Setting* crs = origin.find("crs")) {
    Section section(origin, title, {"crs", "x", "y"}, problems);
    section.attempt(crs->where, [&] { system = on_map(origin, section); });
  } else {
    Section section(origin, title, {"longitude", "latitude", "crs"}, problems);
    system = system_centred_on({section[kLongitude].value_or(0), section[kLatitude].value_or(0)});
  }
  return system;
}

}  // namespace croft
