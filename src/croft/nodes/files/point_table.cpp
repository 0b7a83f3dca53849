#include <fmt/format.h>

#include "croft/algorithms/geo/projection.hpp"
#include "croft/core/file_view.hpp"
#include "croft/core/paths.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/formats/point_sheet.hpp"
#include "croft/nodes/imported_shapes.hpp"

namespace croft::nodes::point_table {
namespace {

using namespace imported_shapes;

constexpr std::array<std::string_view, 3> kDecimalMarks{"detect", "point", "comma"};

constexpr Param<FilePath> kFile{
    "file", "A CSV as spreadsheets save it. Or a GeoJSON, for its points; or a DXF, for its points and inserts."};
constexpr Param<std::string> kX{"x", "The column of x.", {.otherwise = "`x`, `easting` or `longitude`, in any case"}};
constexpr Param<std::string> kY{"y", "The column of y.", {.otherwise = "`y`, `northing` or `latitude`"}};
constexpr Param<std::string> kZ{"z", "The column of z.", {.otherwise = "`z`, or else 0"}};
constexpr Param<std::string> kKey{
    "key", "The column that ids come from, so that they outlast a move.", {.otherwise = "`id`, or else x and y"}};
constexpr Choice<int> kDecimal{"decimal", "The decimal mark.", kDecimalMarks};
constexpr Input<Raster> kSurface{"surface", "The ground that z is measured from.", {.otherwise = "z = 0"}};
constexpr Output<Points> kPoints{"points", "A point for each row. The other columns are attributes."};

PointSheet from_sheet(const Setup& setup, MapSystem& system) {
  const PointSheetOptions options{
      {setup.value_or(kX, {}), setup.value_or(kY, {}), setup.value_or(kZ, {}), setup.value_or(kKey, {})},
      setup[kDecimal] > 0 ? std::optional(setup[kDecimal] == 2) : std::nullopt};
  const std::string path = setup[kFile].path;
  if (setup.given(kFileTags)) {
    setup.fail(kFileTags, R"(a CSV has no "tags"; choose rows with a `filter`)");
  }
  PointSheet sheet = *setup.reading(kFile, [&] {
    return setup.files().decoded<PointSheet>(
        utf8_path(path), fmt::format("points of {} {} {}", path, fmt::join(options.titles, "\n"), setup[kDecimal]),
        [&](const std::string& bytes) { return read_point_sheet(bytes, path, options); });
  });
  std::ranges::for_each(sheet.warnings, [&](const Diagnostic& warning) { setup.warn(kFile, warning.text()); });
  system = system_of(setup, sheet.is_in_degrees ? kLongitudeLatitude : MapSystem());
  const double unit = metres_in_named_unit(setup[kFileUnits]).value_or(1) * setup[kFileScale];
  for (Vec3& place : sheet.places) {
    place = place * (system.is_on_earth() ? Vec3{1, 1, unit} : Vec3{unit, unit, unit});
  }
  sheet.attributes = as_attributes(setup, sheet.attributes, sheet.places.size());
  return sheet;
}

PointSheet from_drawing(const Setup& setup, MapSystem& system) {
  for (const Pin* pin : std::initializer_list<const Pin*>{&kX, &kY, &kZ, &kKey, &kDecimal}) {
    if (setup.given(*pin)) {
      setup.fail(*pin, fmt::format(R"("{}" is for a CSV; leave it out)", pin->name));
    }
  }
  const std::shared_ptr<const Drawing> file = load_drawing(setup, kFile);
  const std::vector<const DrawnShape*> shapes = chosen_shapes(setup, kFile, *file, true);
  PointSheet sheet{.attributes = attributes_of(setup, shapes)};
  for (const DrawnShape* shape : shapes) {
    sheet.places.push_back(shape->paths[0][0].at);
    sheet.keys.push_back(shape->labels->key);
    sheet.lines.push_back(shape->labels->line);
  }
  system = file->system;
  return sheet;
}

Points placed_points(const Setup& setup, const PointSheet& sheet, const MapSystem& system) {
  Region bounds = kNowhere;
  std::ranges::for_each(sheet.places, [&](Vec3 at) { bounds = hull(bounds, {at.x, at.y, at.x, at.y}); });
  if (system.kind == MapSystem::Kind::unstated && setup.world_map().is_on_earth() && sheet.places.size() > 1 &&
      Region{-180, -90, 180, 90}.contains(bounds) && bounds.width() + bounds.height() < 2) {
    setup.warn(kFile,
               R"(x and y are taken for metres, but look like degrees; add crs = "EPSG:4326", or crs = "local")");
  }
  Placer placer(setup, kFile, system, bounds);
  ImportedIds ids(setup.salt());
  std::vector<PointRow> rows;
  std::vector<std::uint32_t> taken;
  std::array<DrawnPath, 1> place{DrawnPath(1)};
  for (std::uint32_t row = 0; row < sheet.places.size(); ++row) {
    const std::uint64_t id = ids.of(sheet.keys.empty() ? "" : sheet.keys[row], place[0][0].at = sheet.places[row]);
    if (placer.bring_in(place, sheet.lines[row])) {
      rows.push_back({id, place[0][0].at});
      taken.push_back(row);
    }
  }
  placer.finish();
  Points points = points_from(rows);
  points.attributes = Points{.size = sheet.places.size(), .attributes = sheet.attributes}.subset(taken).attributes;
  return points;
}

Evaluate prepare(Setup& setup) {
  MapSystem system;
  const PointSheet sheet =
      is_drawing_name(utf8_path(setup[kFile].path)) ? from_drawing(setup, system) : from_sheet(setup, system);
  Points points = placed_points(setup, sheet, system);
  if (setup.given(kSurface)) {
    setup.lay_on(kSurface, kPoints, points);
  }
  return setup.give({points});
}

}  // namespace

extern const NodeType kType{
    .name = "point_table",
    .family = "Files",
    .summary = "Points from a survey's table.",
    .pins = {kFile, kX, kY, kZ, kKey, kDecimal, kSurface, kFileUnits, kFileScale, kFileOrigin, kCrs, kFileArea,
             kFileTags, kFileNumbers, kPoints},
    .example = R"(file = "survey.csv"
surface = "@ground"
origin = ["$east", "$north"])",
    .prepare = prepare,
};

}  // namespace croft::nodes::point_table
