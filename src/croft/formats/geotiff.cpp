#include "croft/formats/geotiff.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>
#include <string>

#include "croft/core/maths.hpp"
#include "croft/formats/epsg_units.hpp"

namespace croft {
namespace {

// Tags, keys and codes are those of OGC GeoTIFF 1.1 and the EPSG registry.
constexpr std::uint32_t kPixelScaleTag = 33550, kTiePointTag = 33922, kTransformationTag = 34264;
constexpr std::uint32_t kGeoKeysTag = 34735, kGeoDoublesTag = 34736, kGdalNodataTag = 42113;

enum class GeoKey {
  model_type = 1024,
  angular_unit = 2054,
  projected_system = 3072,
  linear_unit = 3076,
  linear_unit_size = 3077,
};

constexpr int kGeographicModel = 2, kWebMercator = 3857;
constexpr double kEquatorRadius = 6378137, kEccentricitySquared = 6.69437999014e-3;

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

/// The image in its coordinate system.
struct GeoGrid {
  Vec2 corner, per_column, per_row;
};

std::optional<GeoGrid> geo_grid(const TiffFile& tiff) {
  if (const std::span<const double> scale = tiff.doubles(kPixelScaleTag); scale.size() >= 2) {
    // Some writers give the usual north-up image a negative scale, so its sign says nothing. GDAL ignores it too.
    GeoGrid grid{.per_column = {scale[0], 0}, .per_row = {0, -std::fabs(scale[1])}};
    if (const std::span<const double> tie = tiff.doubles(kTiePointTag); tie.size() >= 6) {
      grid.corner = Vec2{tie[3], tie[4]} - grid.per_column * tie[0] - grid.per_row * tie[1];
    }
    return grid;
  }
  if (const std::span<const double> matrix = tiff.doubles(kTransformationTag); matrix.size() == 16) {
    return GeoGrid{{matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}};
  }
  return std::nullopt;
}

/// Metres for each radian of longitude and of latitude.
Vec2 metres_per_radian(double cos_latitude) {
  const double flattened = 1 - kEccentricitySquared * (1 - cos_latitude * cos_latitude);
  const double across = kEquatorRadius / std::sqrt(flattened);
  return {across * cos_latitude, across * (1 - kEccentricitySquared) / flattened};
}

double radians_per_geo_unit(const TiffFile& tiff) {
  switch (geo_code(tiff, GeoKey::angular_unit)) {
    case 9101:
      return 1;
    case 9103:
      return std::numbers::pi / (180 * 60);
    case 9104:
      return std::numbers::pi / (180 * 3600);
    case 9105:
      return std::numbers::pi / 200;
    default:
      return std::numbers::pi / 180;
  }
}

double metres_per_linear_unit(const TiffFile& tiff) {
  const int stated = geo_code(tiff, GeoKey::linear_unit);
  switch (stated != 0 ? stated : unit_of_epsg_system(geo_code(tiff, GeoKey::projected_system))) {
    case kEpsgFoot:
      return 0.3048;
    case kEpsgSurveyFoot:
      return 1200.0 / 3937;
    case kEpsgKilometre:
      return 1000;
    default:
      return geo_key(tiff, GeoKey::linear_unit_size).value_or(1);
  }
}

/// Along the coordinate system's two axes, where its second coordinate is `y`.
Vec2 metres_per_geo_unit(const TiffFile& tiff, double y) {
  if (geo_code(tiff, GeoKey::model_type) == kGeographicModel) {
    const double radians = radians_per_geo_unit(tiff);
    if (!(std::fabs(y * radians) < std::numbers::pi / 2)) {
      throw Error(tiff.location(), "is measured in degrees but lies beyond a pole; correct its coordinate system");
    }
    return metres_per_radian(maths::cos(y * radians)) * radians;
  }
  if (geo_code(tiff, GeoKey::projected_system) == kWebMercator) {
    const double growth = maths::exp(y / kEquatorRadius);
    const double cos_latitude = 2 / (growth + 1 / growth);
    const Vec2 metres = metres_per_radian(cos_latitude);
    return {metres.x / kEquatorRadius, metres.y * cos_latitude / kEquatorRadius};
  }
  const double metres = metres_per_linear_unit(tiff);
  return {metres, metres};
}

}  // namespace

std::optional<Vec2> geotiff_steps(const TiffFile& tiff) {
  const std::optional<GeoGrid> grid = geo_grid(tiff);
  if (!grid) {
    return std::nullopt;
  }
  const Vec2 middle = grid->corner + grid->per_column * (tiff.number<std::uint32_t>(TIFFTAG_IMAGEWIDTH) / 2.0) +
                      grid->per_row * (tiff.number<std::uint32_t>(TIFFTAG_IMAGELENGTH) / 2.0);
  const Vec2 unit = metres_per_geo_unit(tiff, middle.y);
  const auto metres = [&](Vec2 step) { return length(Vec2{step.x * unit.x, step.y * unit.y}); };
  const Vec2 steps{metres(grid->per_column), metres(grid->per_row)};
  if (!std::isnormal(steps.x) || !std::isnormal(steps.y)) {
    return std::nullopt;
  }
  return Vec2{grid->per_column.x < 0 ? -steps.x : steps.x, grid->per_row.y > 0 ? -steps.y : steps.y};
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
