#include "croft/output/file_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "croft/algorithms/geo/projection.hpp"
#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/algorithms/mesh/simplifying.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/heights/height_set.hpp"
#include "croft/formats/map_systems.hpp"
#include "croft/formats/models/model_files.hpp"
#include "croft/output/column_summary.hpp"
#include "croft/world/toml_text.hpp"

namespace croft {
namespace {

class Reporter {
 public:
  Reporter(std::filesystem::path path, const ReportOptions& options) : path_(std::move(path)), options_(options) {}

  FileReport report() {
    const std::string ending = in_lower_case(utf8(path_.extension()));
    const auto is_among = [&](std::initializer_list<std::string_view> list) {
      return std::ranges::count(list, ending) > 0;
    };
    if (is_drawing_name(path_) || is_among({".shp", ".gpkg", ".kml", ".dwg", ".svgz", ".ai"})) {
      describe_drawing();
    } else if (is_among({".csv", ".tsv", ".txt", ".xyz", ".xls", ".xlsx", ".ods"})) {
      describe_sheet();
    } else if (is_among({".glb", ".gltf", ".obj", ".fbx", ".blend", ".dae", ".stl"})) {
      describe_model();
    } else if (ending == ".toml" || std::filesystem::is_directory(path_)) {
      throw Error({utf8(path_)}, "is no heightmap, drawing, table or model; for a world, use `croft check`");
    } else {
      describe_heights();
    }
    return std::move(report_);
  }

 private:
  void say(std::string name, std::string text) { report_.facts.push_back({std::move(name), std::move(text)}); }
  template <class... Numbers>
  void measure(std::string name, std::string_view form, Numbers... numbers) {
    report_.facts.push_back(
        {std::move(name), fmt::format(fmt::runtime(form), numbers...), {static_cast<double>(numbers)...}});
  }
  void measure_bounds(const Region& bounds) {
    measure("bounds", "[{:.10g}, {:.10g}, {:.10g}, {:.10g}]", bounds.west, bounds.south, bounds.east, bounds.north);
  }

  // With the world that holds those bounds.
  void suggest_node(std::string_view type, const MapSystem& system, Region bounds, std::string_view more = "") {
    std::string origin;
    if (system.is_on_earth() && system.epsg != 0) {
      const Vec2 unit = metres_per_unit(system, bounds.center().y);
      origin = geo_origin_line(system, bounds.center()) + "\n";
      const Vec2 half{bounds.width() * unit.x / 2, bounds.height() * unit.y / 2};
      bounds = {-half.x, -half.y, half.x, half.y};
    }
    report_.use = fmt::format(
        "[world]\n{}bounds = [{:.0f}, {:.0f}, {:.0f}, {:.0f}]\n\n[nodes.imported]\ntype = \"{}\"\nfile = {}\n{}",
        origin, std::floor(bounds.west), std::floor(bounds.south), std::floor(bounds.east) + 1,
        std::floor(bounds.north) + 1, type, toml_string(utf8(path_)), more);
  }

  ColumnSummary summary_of(const HeightSet& set) const {
    constexpr std::int64_t kSide = 2048;
    // A file that is held has been filled. It is decoded again, and only once.
    const std::int64_t side = set.is_held() ? std::max(set.image.width, set.image.height) : kSide;
    ColumnSummary summary;
    for (std::int64_t top = 0; top < set.image.height; top += side) {
      for (std::int64_t left = 0; left < set.image.width; left += side) {
        std::vector<float> samples = set.read(files_, overlap(set.window(), {1, left, top, left + side, top + side}));
        std::erase_if(samples, [](float sample) { return std::isnan(sample); });
        std::ranges::for_each(samples, [&](float sample) { summary.add(sample); });
      }
    }
    return summary;
  }

  void describe_heights() {
    HeightOptions options = options_.heights;
    options.encoding = open_heights(files_, path_, options)->doubts.encoding.value_or(options.encoding);
    const auto set = open_heights(files_, path_, options);
    const HeightImage& image = set->image;
    const ColumnSummary summary = summary_of(*set);
    say("kind", "heights, or a mask");
    std::string more =
        image.grid || image.full_scale == 1 ? "" : "height = [0, 100]  # what black and white mean, in metres\n";
    if (options.encoding != HeightEncoding::plain) {
      const std::string_view name = kHeightEncodingNames.at(static_cast<std::size_t>(options.encoding));
      say("encoding", fmt::format("{}{}", name,
                                  options.encoding == options_.heights.encoding ? "" : ", by the look of its colours"));
      more += fmt::format("encoding = \"{}\"\n", name);
    }
    measure("size", "{} by {} samples", image.width, image.height);
    if (set->tiles.size() > 1) {
      measure("tiles", "{}", set->tiles.size());
    }
    measure("full scale", image.full_scale == 1 ? "{}: floats" : "{}: whole numbers", image.full_scale);
    measure("values", "from {:.7g} to {:.7g}, with a mean of {:.7g}", summary.least, summary.greatest, summary.mean());
    measure("nodata", "{} samples", set->window().size() - summary.count);
    const Vec2 spacing = image.spacing.value_or(Vec2{1, 1});
    Region bounds{0, 0, (image.width - 1) * spacing.x, (image.height - 1) * spacing.y};
    const MapGrid grid = image.grid.value_or(MapGrid());
    if (image.grid) {
      const Vec2 corner = grid.place(-0.5, -0.5), last = grid.place(image.width - 1, image.height - 1);
      say("system", system_name(grid.system));
      measure("corner", "({:.12g}, {:.12g}), at the north-west", corner.x, corner.y);
      measure("cell", "{:.10g} by {:.10g}", grid.per_column.x, grid.per_row.y);
      measure("spacing", "{:.5g} by {:.5g} m", spacing.x, spacing.y);
      bounds = grid.system.is_on_earth() && grid.system.epsg != 0 ? Region{grid.first.x, last.y, last.x, grid.first.y}
                                                                  : bounds;
    }
    if (const auto doubt = doubt_text(*set, set->doubts, image.grid.has_value())) {
      report_.warnings.push_back({{}, *doubt});
    }
    if (image.full_scale == 255) {
      say("note", "8 bits give only 256 heights, so a terrain shows steps");
    }
    suggest_node("heightmap", grid.system, bounds, more);
  }

  void describe_drawing() {
    const Drawing drawing = read_drawing(read_file(path_), {utf8(path_)}, options_.drawing);
    std::array<std::size_t, 3> counts{};
    std::size_t holes = 0, hidden = 0;
    std::map<std::string, std::size_t> tags;
    std::set<std::string> properties;
    for (const DrawnShape& shape : drawing.shapes) {
      ++counts.at(static_cast<std::size_t>(shape.kind));
      holes += shape.paths.size() - 1;
      hidden += shape.labels->hidden ? 1 : 0;
      for (const std::string& tag : std::set(shape.labels->tags.begin(), shape.labels->tags.end())) {
        ++tags[tag];
      }
      std::ranges::for_each(shape.labels->properties, [&](const auto& property) { properties.insert(property.first); });
    }
    say("kind", fmt::format("a drawing, as {}", drawing.format));
    measure("shapes", "{} points, {} lines, and {} areas with {} holes", counts[0], counts[1], counts[2], holes);
    measure("hidden", "{} of those", hidden);
    if (drawing.system.is_on_earth()) {
      say("system", system_name(drawing.system));
    } else {
      measure("unit", drawing.has_unit ? "{:.6g} m" : "{:.6g} m, since it gives none", drawing.unit);
    }
    say("attributes", fmt::format("{}", fmt::join(properties, ", ")));
    std::ranges::for_each(tags,
                          [&](const auto& tag) { measure("tag " + in_quotes(tag.first), "{} shapes", tag.second); });
    std::ranges::for_each(drawing.left_out,
                          [&](const auto& kind) { measure("left out: " + kind.first, "{}", kind.second); });
    if (!drawing.shapes.empty()) {
      measure_bounds(drawing.bounds());
      suggest_node(counts[1] + counts[2] > 0 ? "drawing" : "point_table", drawing.system, drawing.bounds());
    }
  }

  void describe_sheet() {
    const std::string bytes = read_file(path_);
    const PointSheet sheet = read_point_sheet(bytes, utf8(path_), options_.sheet);
    report_.warnings = sheet.warnings;
    say("kind", "a table of points");
    say("text", fmt::format("{}, parted by {}, with a decimal {}, and its header on line {}", encoding_name(bytes),
                            sheet.separator == '\t' ? "tabs" : in_quotes({&sheet.separator, 1}),
                            sheet.decimal_comma ? "comma" : "point", sheet.title_line));
    measure("points", "{}", sheet.places.size());
    say("place", fmt::format("x is {}, y is {}, and z is {}", in_quotes(sheet.titles[0]), in_quotes(sheet.titles[1]),
                             sheet.titles[2].empty() ? "0" : in_quotes(sheet.titles[2])));
    for (const auto& [name, values] : sheet.attributes) {
      ColumnSummary summary;
      summary.add(values, sheet.places.size());
      if (values.type == ValueType::text) {
        measure("column " + in_quotes(name), "texts, {} different", summary.texts.size());
      } else {
        measure("column " + in_quotes(name), "numbers from {:.10g} to {:.10g}, with a mean of {:.10g}", summary.least,
                summary.greatest, summary.mean());
      }
    }
    Region bounds = kNowhere;
    std::ranges::for_each(sheet.places, [&](Vec3 at) { bounds = hull(bounds, {at.x, at.y, at.x, at.y}); });
    if (!sheet.places.empty()) {
      measure_bounds(bounds);
      suggest_node("point_table", sheet.is_in_degrees ? kLongitudeLatitude : MapSystem(), bounds,
                   fmt::format("x = {}\ny = {}\n", toml_string(sheet.titles[0]), toml_string(sheet.titles[1])));
    }
  }

  void describe_model() {
    const Model model = read_model_file(files_, path_, report_.warnings);
    const auto [low, high] = bounds_of(model);
    say("kind", "a model, in metres with Z up");
    measure("triangles", "{}", triangle_count(model));
    measure("size", "{:.6g} by {:.6g} by {:.6g} m", high.x - low.x, high.y - low.y, high.z - low.z);
    measure("bounds", "({:.6g}, {:.6g}, {:.6g}) to ({:.6g}, {:.6g}, {:.6g})", low.x, low.y, low.z, high.x, high.y,
            high.z);
    measure("area", "{:.5g} m²", area_of(mesh_of(model)));
    for (const ModelPart& part : model.parts) {
      measure("material " + in_quotes(part.material.name),
              part.material.color_map.texture ? "{} triangles, with a texture" : "{} triangles",
              part.indices.size() / 3);
    }
    report_.use = fmt::format("[assets]\nimported = {{ file = {} }}\n", toml_string(utf8(path_)));
  }

  std::filesystem::path path_;
  const ReportOptions& options_;
  FileView files_;
  FileReport report_;
};

}  // namespace

FileReport report_on(const std::filesystem::path& path, const ReportOptions& options) {
  return Reporter(path, options).report();
}

}  // namespace croft
