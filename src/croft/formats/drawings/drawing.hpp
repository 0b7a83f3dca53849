#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "croft/core/error.hpp"
#include "croft/core/region.hpp"
#include "croft/data/map_system.hpp"

namespace croft {

using DrawnValue = std::variant<bool, double, std::string>;

struct DrawnVertex {
  Vec3 at;
  /// If not, it is one of the many that stand for an arc or a spline.
  bool corner = true;
};
using DrawnPath = std::vector<DrawnVertex>;

/// What all the shapes of one feature or element have in common.
struct DrawnLabels {
  /// The file's own id for it, or empty.
  std::string key;
  /// The layers, groups and blocks that it is in.
  std::vector<std::string> tags;
  std::map<std::string, DrawnValue> properties;
  int line = 0;
  /// Whether the file's own program would not show it.
  bool hidden = false;
};

struct DrawnShape {
  enum class Kind { point, line, area };

  Kind kind = Kind::line;
  /// After an area's outline come its holes. A path may repeat a vertex.
  std::vector<DrawnPath> paths;
  std::shared_ptr<const DrawnLabels> labels;
};

/// Points, lines and areas as a file holds them, with x east and y north.
struct Drawing {
  std::string_view format;
  std::vector<DrawnShape> shapes;
  /// Unless it is on the Earth, coordinates are metres.
  MapSystem system;
  /// Metres for each of the file's units, as it was read.
  double unit = 1;
  /// Whether the file or the user gave that.
  bool has_unit = true;
  /// How many of each kind of thing have no shape here, such as texts.
  std::map<std::string, std::size_t> left_out;

  Region bounds() const;
  std::size_t bytes() const;
};

inline constexpr std::array<std::string_view, 9> kLengthUnitNames{"file", "m",  "cm",    "mm", "km",
                                                                  "in",   "ft", "us-ft", "yd"};
/// Nothing for "file".
std::optional<double> metres_in_named_unit(std::size_t index);

struct DrawingOptions {
  /// Metres for each of the file's units, in place of what it says.
  std::optional<double> unit;
  double scale = 1;
  /// In place of the file's own.
  MapSystem system;
};

/// Whether the name is that of a GeoJSON, an SVG or a DXF.
bool is_drawing_name(const std::filesystem::path& path);

/// Tells the format by the content. Throws an Error located in the file.
Drawing read_drawing(std::string_view bytes, const Location& file, const DrawingOptions& options = {});

// The same from UTF-8.
Drawing read_geojson(std::string text, const Location& file, const DrawingOptions& options);
Drawing read_svg(const std::string& text, const Location& file, const DrawingOptions& options);
Drawing read_dxf(std::string_view text, const Location& file, const DrawingOptions& options);

}  // namespace croft
