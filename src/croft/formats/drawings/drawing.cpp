#include "croft/formats/drawings/drawing.hpp"

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/file_kind.hpp"

namespace croft {

Region Drawing::bounds() const {
  Region all = kNowhere;
  for (const DrawnShape& shape : shapes) {
    for (const DrawnVertex& vertex : shape.paths[0]) {
      all = hull(all, {vertex.at.x, vertex.at.y, vertex.at.x, vertex.at.y});
    }
  }
  return all;
}

std::size_t Drawing::bytes() const {
  std::size_t sum = 0;
  for (const DrawnShape& shape : shapes) {
    sum += 200 + 100 * shape.labels->properties.size() + sizeof(DrawnVertex) * shape.paths[0].size();
  }
  return sum;
}

std::optional<double> metres_in_named_unit(std::size_t index) {
  constexpr std::array<double, kLengthUnitNames.size()> kMetres{0,      1,      0.01,          0.001, 1000,
                                                                0.0254, 0.3048, 1200.0 / 3937, 0.9144};
  return index > 0 ? std::optional(kMetres.at(index)) : std::nullopt;
}

bool is_drawing_name(const std::filesystem::path& path) {
  constexpr std::array<std::string_view, 6> kEndings{".geojson", ".geojsonl", ".geojsons", ".json", ".svg", ".dxf"};
  return std::ranges::count(kEndings, in_lower_case(utf8(path.extension()))) > 0;
}

Drawing read_drawing(std::string_view bytes, const Location& file, const DrawingOptions& options) {
  const FileKind kind = kind_of_file(bytes);
  std::string text = kind == FileKind::unknown ? decode_text(bytes) : "";
  const char first = text[std::min(text.find_first_not_of(" \t\r\n\x1e"), text.size())];
  if (first == '{' || first == '[') {
    return read_geojson(std::move(text), file, options);
  }
  if (first == '<') {
    return read_svg(text, file, options);
  }
  if ((first == '0' || first == '9') && text.find("SECTION") != std::string::npos) {
    return read_dxf(text, file, options);
  }
  const bool is_map = kind == FileKind::shapefile || kind == FileKind::sqlite;
  throw Error(file, wrong_kind_message(kind, "a GeoJSON, an SVG or an ASCII DXF",
                                       is_map ? "convert it, as with `ogr2ogr -t_srs EPSG:4326 out.geojson FILE`"
                                              : "save it as one of those"));
}

}  // namespace croft
