#include "croft/formats/map_systems.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "croft/algorithms/geo/projection.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/epsg_units.hpp"

namespace croft {
namespace {

using SystemKind = MapSystem::Kind;

struct UtmCodes {
  int first, last, first_zone;
  bool south = false;
};

// On WGS 84, NAD83, NAD83(2011), ETRS89, GDA94, GDA2020 and JGD2011.
constexpr auto kUtmCodes = std::to_array<UtmCodes>({{32601, 32660, 1},
                                                    {32701, 32760, 1, true},
                                                    {26901, 26923, 1},
                                                    {6330, 6348, 1},
                                                    {25828, 25838, 28},
                                                    {28348, 28358, 48, true},
                                                    {7846, 7859, 46, true},
                                                    {6688, 6692, 51}});
constexpr std::array kGeographicCodes{4326, 4979, 4269, 6318, 4258, 4283, 7844, 4612, 6668, 4490, 4617, 4167, 4674};
constexpr std::array kWebMercatorCodes{3857, 3785, 900913, 102100};

// The number that follows `start`, and what comes after it.
std::optional<std::pair<int, std::string_view>> number_after(std::string_view text, std::size_t start) {
  text.remove_prefix(std::min(text.find_first_of("0123456789", start), text.size()));
  int number = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
  return read.ec == std::errc() ? std::optional(std::pair(number, text.substr(read.ptr - text.data()))) : std::nullopt;
}

// The last that it names, since those before it are of its angles.
double unit_of_projection(std::string_view text) {
  const std::size_t start = text.rfind("unit[");
  text.remove_prefix(std::min(text.find_first_of("0123456789", text.find(',', start)), text.size()));
  double metres = 1;
  std::from_chars(text.data(), text.data() + text.size(), metres);
  return metres > 0.02 ? metres : 1;
}

// ESRI's form has no number, and only its name tells.
MapSystem system_of_wkt(const std::string& text) {
  const std::size_t authority = text.rfind("\"epsg\"");
  if (const auto code = number_after(text, authority);
      code && std::ranges::count(code->second, ']') == 2 && code->second.find('[') == std::string_view::npos) {
    return epsg_system(code->first);
  }
  const std::string name = text.substr(0, text.find(','));
  if (text.starts_with("geog")) {
    return kLongitudeLatitude;
  }
  if (name.find("web_mercator") != std::string::npos) {
    return epsg_system(kWebMercatorCodes[0]);
  }
  const bool is_modern = std::ranges::any_of(std::array{"84", "83", "89"},
                                             [&](const char* year) { return name.find(year) != std::string::npos; });
  MapSystem system{SystemKind::other};
  if (const auto zone = number_after(name, name.find("utm")); zone && is_modern && zone->first <= 60) {
    system = epsg_system((zone->second.starts_with('s') ? 32700 : 32600) + zone->first);
  }
  system.unit = unit_of_projection(text);
  return system;
}

}  // namespace

MapSystem epsg_system(int code) {
  if (std::ranges::count(kGeographicCodes, code) > 0) {
    return {SystemKind::geographic, code};
  }
  if (std::ranges::count(kWebMercatorCodes, code) > 0) {
    return {SystemKind::web_mercator, kWebMercatorCodes[0]};
  }
  for (const auto& [first, last, first_zone, south] : kUtmCodes) {
    if (first <= code && code <= last) {
      return {.kind = SystemKind::transverse,
              .epsg = code,
              .false_origin = {500'000, south ? 1e7 : 0},
              .meridian = 6.0 * (code - first + first_zone) - 183,
              .scale = 0.9996};
    }
  }
  return {SystemKind::other, code, metres_in_epsg_unit(unit_of_epsg_system(code)).value_or(1)};
}

std::optional<MapSystem> named_system(std::string_view name) {
  const std::string text = in_lower_case(std::string(trimmed(name)));
  if (text == "local" || text.starts_with("local_cs[") || text.starts_with("engcrs[")) {
    return MapSystem{SystemKind::local};
  }
  if (text.find('[') != std::string::npos) {
    return system_of_wkt(text.substr(0, text.find("vertcs[")));
  }
  if (text.ends_with("crs84")) {
    return kLongitudeLatitude;
  }
  const auto code = number_after(text, text.find_last_of(":/"));
  return text.find("epsg") != std::string::npos && code && code->second.empty()
             ? std::optional(epsg_system(code->first))
             : std::nullopt;
}

std::string system_name(const MapSystem& system) {
  const std::string code = fmt::format("EPSG:{}", system.epsg);
  switch (system.kind) {
    case SystemKind::unstated:
      return "coordinates of no stated system";
    case SystemKind::local:
      return "the world's own metres";
    case SystemKind::geographic:
      return "longitude and latitude";
    case SystemKind::web_mercator:
      return fmt::format("Web Mercator ({})", code);
    case SystemKind::transverse:
      return system.epsg == 0 ? "a map round its origin"
                              : fmt::format("UTM zone {} ({})", (system.meridian + 183) / 6, code);
    case SystemKind::other:
      break;
  }
  return system.epsg == 0 ? "a projection with no EPSG number" : code;
}

std::string geo_origin_line(const MapSystem& system, Vec2 place) {
  if (system.kind == SystemKind::other || system.kind == SystemKind::transverse) {
    return fmt::format(R"(geo_origin = {{ crs = "EPSG:{}", x = {:.0f}, y = {:.0f} }})", system.epsg, place.x, place.y);
  }
  const Vec2 degrees = converted(place, system, kLongitudeLatitude);
  return fmt::format("geo_origin = {{ longitude = {:.5f}, latitude = {:.5f} }}", degrees.x, degrees.y);
}

}  // namespace croft
