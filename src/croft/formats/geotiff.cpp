#include "croft/formats/geotiff.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>
#include <string>

#include "croft/algorithms/geo/projection.hpp"
#include "croft/formats/epsg_units.hpp"
#include "croft/formats/map_systems.hpp"

namespace croft {
namespace {

// Tags, keys and codes are those of OGC GeoTIFF 1.1 and the EPSG registry.
constexpr std::uint32_t kPixelScaleTag = 33550, kTiePointTag = 33922, kTransformationTag = 34264;
constexpr std::uint32_t kGeoKeysTag = 34735, kGeoDoublesTag = 34736, kGdalMetadataTag = 42112, kGdalNodataTag = 42113;

enum class GeoKey {
  model_type = 1024,
  raster_type = 1025,
  angular_unit = 2054,
  projected_system = 3072,
  linear_unit = 3076,
  linear_unit_size = 3077,
  vertical_system = 4096,
  vertical_unit = 4099,
};

constexpr int kGeographicModel = 2, kPixelIsPoint = 2, kUserDefined = 32767;

std::optional<double> geo_key(const TiffFile& tiff, GeoKey key) {
  const std::span<const std::uint16_t> keys = tiff.shorts(kGeoKeysTag);
  const std::span<const double> doubles = tiff.doubles(kGeoDoublesTag);
  // After a header, four numbers a key: its id, the tag that holds its value or 0, a count, and the value or its index.
  for (std::size_t at = 4; at + 4 <= keys.size(); at += 4) {
    if (static_cast<GeoKey>(keys[at]) == key) {
      const std::uint16_t holder = keys[at + 1], value = keys[at + 3];
      if (holder == 0) {
        return value;
      }
      if (holder == kGeoDoublesTag && value < doubles.size()) {
        return doubles[value];
      }
    }
  }
  return std::nullopt;
}

/// A key that holds a code, or 0.
int geo_code(const TiffFile& tiff, GeoKey key) {
  const double code = geo_key(tiff, key).value_or(0);
  return std::fabs(code) < 65536 ? static_cast<int>(code) : 0;
}

/// Its `first` is the place of raster coordinates (0, 0).
std::optional<MapGrid> stated_grid(const TiffFile& tiff) {
  if (const std::span<const double> scale = tiff.doubles(kPixelScaleTag); scale.size() >= 2) {
    // Some writers give the usual north-up image a negative scale, so its sign says nothing. GDAL ignores it too.
    MapGrid grid{.per_column = {scale[0], 0}, .per_row = {0, -std::fabs(scale[1])}};
    if (const std::span<const double> tie = tiff.doubles(kTiePointTag); tie.size() >= 6) {
      grid.first = Vec2{tie[3], tie[4]} - grid.per_column * tie[0] - grid.per_row * tie[1];
    }
    return grid;
  }
  if (const std::span<const double> matrix = tiff.doubles(kTransformationTag); matrix.size() == 16) {
    return MapGrid{{}, {matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}};
  }
  return std::nullopt;
}

double degrees_per_geo_unit(const TiffFile& tiff) {
  switch (geo_code(tiff, GeoKey::angular_unit)) {
    case 9101:
      return 180 / std::numbers::pi;
    case 9103:
      return 1.0 / 60;
    case 9104:
      return 1.0 / 3600;
    case 9105:
      return 0.9;
    default:
      return 1;
  }
}

MapSystem stated_system(const TiffFile& tiff) {
  if (geo_code(tiff, GeoKey::model_type) == kGeographicModel) {
    return {MapSystem::Kind::geographic, kLongitudeLatitude.epsg, degrees_per_geo_unit(tiff)};
  }
  const int code = geo_code(tiff, GeoKey::projected_system);
  MapSystem system = code == 0 ? MapSystem() : epsg_system(code == kUserDefined ? 0 : code);
  system.unit = metres_in_epsg_unit(geo_code(tiff, GeoKey::linear_unit))
                    .value_or(geo_key(tiff, GeoKey::linear_unit_size).value_or(system.unit));
  return system;
}

// GDAL's tag is XML, with an item such as <Item name="SCALE" sample="0" role="scale">0.1</Item> for each band.
std::string_view gdal_item(const TiffFile& tiff, const std::string& role) {
  std::string_view text = tiff.text(kGdalMetadataTag);
  text.remove_prefix(std::min(text.find("role=\"" + role + '"'), text.size()));
  text.remove_prefix(std::min(text.find('>') + 1, text.size()));
  return text.substr(0, text.find('<'));
}

double gdal_number(const TiffFile& tiff, const std::string& role, double otherwise) {
  const std::string_view text = gdal_item(tiff, role);
  double number = otherwise;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::isfinite(number) ? number : otherwise;
}

}  // namespace

std::optional<MapGrid> geotiff_grid(const TiffFile& tiff) {
  std::optional<MapGrid> grid = stated_grid(tiff);
  if (!grid) {
    return std::nullopt;
  }
  grid->system = stated_system(tiff);
  if (geo_code(tiff, GeoKey::raster_type) != kPixelIsPoint) {
    grid->first = grid->place(0.5, 0.5);
  }
  const Vec2 middle = grid->place((tiff.number<std::uint32_t>(TIFFTAG_IMAGEWIDTH) - 1) / 2.0,
                                  (tiff.number<std::uint32_t>(TIFFTAG_IMAGELENGTH) - 1) / 2.0);
  if (grid->system.kind == MapSystem::Kind::geographic && !(std::fabs(middle.y * grid->system.unit) < 90)) {
    throw Error(tiff.location(), "is measured in degrees but lies beyond a pole; correct its coordinate system");
  }
  const Vec2 steps = ground_steps(*grid, grid->sample_at(middle));
  return std::isnormal(steps.x) && std::isnormal(steps.y) && std::isfinite(length(grid->sample_at(middle)))
             ? grid
             : std::nullopt;
}

HeightScale geotiff_height_scale(const TiffFile& tiff) {
  const std::string_view unit = gdal_item(tiff, "unittype");
  const int coded = geo_code(tiff, GeoKey::vertical_unit);
  const int named = unit == "ft" || unit == "foot" || unit == "feet" ? kEpsgFoot
                    : unit == "US survey foot"                       ? kEpsgSurveyFoot
                    : coded != 0                                     ? coded
                                 : unit_of_epsg_system(geo_code(tiff, GeoKey::vertical_system));
  const double metres = metres_in_epsg_unit(named).value_or(1);
  return {gdal_number(tiff, "offset", 0) * metres, gdal_number(tiff, "scale", 1) * metres};
}

std::optional<double> geotiff_nodata(const TiffFile& tiff) {
  std::string text(tiff.text(kGdalNodataTag));
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '+'; });
  std::ranges::replace(text, ',', '.');
  double value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc{}) {
    return std::nullopt;
  }
  return value;
}

}  // namespace croft
