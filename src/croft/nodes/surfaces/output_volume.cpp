#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/curves/box_tree.hpp"
#include "croft/algorithms/curves/outlines.hpp"
#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/algorithms/mesh/prism.hpp"
#include "croft/algorithms/ways/contours.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/graph/setting_attributes.hpp"
#include "croft/nodes/mesh_settings.hpp"

namespace croft::nodes::output_volume {
namespace {

constexpr Input<Points, Raster, Curves, Meshes> kOf{
    "of", "A mask; areas and corridors; the bounds of points; closed meshes, and the bounds of open ones."};
constexpr Param<std::string> kKind{"kind", "What the volumes are to the game, such as `fog` or `trigger`."};
constexpr Param<Setting> kProperties{"properties",
                                     "Given to each volume, unless its source has an attribute of that name.",
                                     {.otherwise = "only the source's attributes", .form = "{ name = value, ... }"}};
constexpr Param<Range> kHeight{
    "height",
    "For masks, curves and open meshes: the floor above their lowest place, and the ceiling above their highest.",
    {.initial = {0, 10}, .min = -1e5, .max = 1e5, .unit = "m"}};
constexpr Input<Raster> kSurface{
    "surface", "The ground, from which `height` counts.", {.otherwise = "the source's own heights, or 0 for a mask"}};
constexpr Param<double> kThreshold{"threshold", "A mask counts where it is this or more.", {.initial = 0.5}};
constexpr Param<Region> kArea{
    "area",
    "Where a mask or points are read.",
    {.min = -kWorldLimit, .max = kWorldLimit, .unit = "m", .otherwise = "the world's bounds"}};
constexpr Output<Meshes> kVolumes{"volumes", "Closed meshes, with `kind` and the properties as attributes."};

// A mask is cut on a fixed grid of this many samples, so that its volumes stream with the cells and edits stay local.
constexpr double kBlockSamples = 128;
constexpr double kMostSamples = 1e10;
constexpr std::string_view kRemedy = R"(give it a smaller "area")";

struct VolumeMaker {
  Range height;
  double threshold = 0;
  Region area;
  Metres spacing = 1, ground_spacing = 0;  ///< The second is 0 if there is no ground.
  std::uint64_t salt = 0;

  Range heights_over(Survey& survey, const Box& box) const {
    Range found{box.min.z, box.max.z};
    if (ground_spacing > 0) {
      found = {kInfinity, -kInfinity};
      survey.scan(kSurface, Window::around(plan_of(box), ground_spacing).region(), [&](const Data& part) {
        const auto& ground = std::get<Raster>(part);
        for (std::int64_t j = ground.window().south; j < ground.window().north; ++j) {
          const auto [least, most] = std::ranges::minmax(ground.row(j));
          found = {std::min<double>(found.low, least), std::max<double>(found.high, most)};
        }
      });
    }
    return {found.low + height.low, found.high + height.high};
  }

  Meshes of_mask(Survey survey) const {
    ShapesMaker<Mesh> maker(Points{.size = 1});
    const Window blocks = Window::squares(area, kBlockSamples * spacing);
    // A hair lower, since a row of samples that equal the threshold would be a strip of no width.
    const double level = threshold - 2e-4 * std::min(std::abs(threshold), 1.0);
    double faces = 0;
    for (std::int64_t j = blocks.south; j < blocks.north; ++j) {
      for (std::int64_t i = blocks.west; i < blocks.east; ++i) {
        Window samples = Window::squares(overlap(blocks.square(i, j), area), spacing);
        ++samples.east;
        ++samples.north;
        const auto mask = survey.read<Raster>(kOf, samples.region());
        for (const Polygon& polygon : clip(contours_of(mask, level, Enclosed::at_or_above), AreaOperation::unite, {})) {
          Box box;
          std::uint64_t corners = 0;
          for (const Vec2 corner : polygon[0]) {
            box.include({corner.x, corner.y, 0});
            corners += combine_number(combine_number(0, corner.x), corner.y);
          }
          Mesh mesh = prism_of(polygon, heights_over(survey, box));
          check_face_count(faces += static_cast<double>(mesh.face_count()), kRemedy);
          maker.add(std::move(mesh), 0, combine(salt, corners));
        }
      }
    }
    return maker.finish();
  }

  Meshes of_curves(Survey survey) const {
    const auto curves = survey.read<Curves>(kOf);
    ShapesMaker<Mesh> maker(curves.rows);
    for (std::uint32_t row = 0; row < curves.size(); ++row) {
      survey.check_cancelled();
      const Curves areas = outlines_of(curves.subset(std::array{row}), {});
      if (areas.size() == 0) {
        survey.warn({{}, R"(a curve that bounds no area gives no volume; close it, or give it a "width")"});
      }
      for (std::size_t piece = 0; piece < areas.size(); ++piece) {
        Polygon polygon;
        Box box;
        for (const Path& path : areas[piece].paths) {
          polygon.push_back(loop_of(path));
          std::ranges::for_each(path.vertices, [&](const PathVertex& vertex) { box.include(vertex.position); });
        }
        maker.add(prism_of(polygon, heights_over(survey, box)), row, combine(salt, areas.rows.ids[piece]));
      }
    }
    return maker.finish();
  }

  Meshes of_points(Survey survey) const {
    const Points points = survey.sorted_points(kOf, area);
    check_face_count(12 * static_cast<double>(points.size), kRemedy);
    ShapesMaker<Mesh> maker(points);
    for (std::size_t row = 0; row < points.size; ++row) {
      const Affine place = Affine::from(points.position(row), points.rotation(row), points.scale(row));
      add_box(survey, points.bounds(row), place, row, points.ids[row], maker);
    }
    return maker.finish();
  }

  Meshes of_meshes(Survey survey) const {
    const auto meshes = survey.read<Meshes>(kOf);
    ShapesMaker<Mesh> maker(meshes.rows);
    for (std::size_t row = 0; row < meshes.size(); ++row) {
      if (Box box = bounds_of(meshes[row]); !is_closed(meshes[row])) {
        const Range heights = heights_over(survey, box);
        box.min.z = heights.low;
        box.max.z = heights.high;
        add_box(survey, box, {}, row, meshes.rows.ids[row], maker);
      } else if (!box.empty()) {
        maker.add(meshes[row], row, combine(salt, meshes.rows.ids[row]));
      }
    }
    return maker.finish();
  }

  void add_box(Survey& survey, const Box& box, const Affine& place, std::size_t row, std::uint64_t id,
               ShapesMaker<Mesh>& maker) const {
    if (box.size().x * box.size().y * box.size().z * place.determinant() == 0) {
      survey.warn({{}, "bounds that are flat give no volume; give points a size with a `bounds` node"});
      return;
    }
    const Loop floor{box.min.plan(), {box.max.x, box.min.y}, box.max.plan(), {box.min.x, box.max.y}};
    maker.add(transformed(prism_of({floor}, {box.min.z, box.max.z}), place), row, combine(salt, id));
  }

  Meshes of(DataKind kind, Survey survey) const {
    if (is_tiled(kind)) {
      return kind == DataKind::raster ? of_mask(survey) : of_points(survey);
    }
    return kind == DataKind::curves ? of_curves(survey) : of_meshes(survey);
  }
};

// Unlike a point's attributes, they may be named `density` or `color`, as those of a fog will be.
Attributes properties_from(Setting table) {
  constexpr std::string_view kMark = "properties.";
  for (Setting& item : table.kind == Setting::Kind::map ? std::span(table.items) : std::span<Setting>()) {
    if (item.key == kKind.name || item.key == "id" || item.key == "bounds_min" || item.key == "bounds_max") {
      throw Error(item.where, fmt::format("{} cannot be the name of a property; use another", in_quotes(item.key)));
    }
    item.key.insert(0, is_reserved(item.key) ? kMark : "");
  }
  Attributes properties;
  for (const auto& [name, values] : attributes_from({&table, 1})) {
    properties.set(name.starts_with(kMark) ? name.substr(kMark.size()) : name, values);
  }
  return properties;
}

void check_settings(const Setup& setup, const VolumeMaker& maker) {
  const DataKind kind = setup[kOf].kind;
  if (setup[kKind].empty()) {
    setup.fail(kKind, R"("kind" is empty; say what the volumes are, as in kind = "fog")");
  }
  if (maker.height.low >= maker.height.high) {
    setup.fail(kHeight, R"("height" leaves no room; give a floor and a higher ceiling, as in [0, 10])");
  }
  if (kind == DataKind::points && (setup.given(kHeight) || setup.given(kSurface))) {
    setup.fail(kOf, R"(points take neither "height" nor "surface"; size them with a `bounds` node)");
  }
  if (kind == DataKind::raster && maker.area.area() > kMostSamples * maker.spacing * maker.spacing) {
    setup.fail(kArea, fmt::format("the mask has too many samples to trace; {}", kRemedy));
  }
}

Evaluate prepare(Setup& setup) {
  const Layout& source = setup[kOf];
  const VolumeMaker maker{.height = setup[kHeight],
                          .threshold = setup[kThreshold],
                          .area = is_tiled(source.kind) ? setup.area(kArea) : Region{},
                          .spacing = source.spacing,
                          .ground_spacing = setup.given(kSurface) ? setup[kSurface].spacing : 0,
                          .salt = setup.salt()};
  check_settings(setup, maker);
  Attributes properties = setup.given(kProperties) ? properties_from(setup.setting(kProperties)) : Attributes();
  for (const auto& [name, type] : source.attributes) {
    properties.erase(name);
  }
  properties.set(kKind.name, Values::of_text(setup[kKind]));
  setup[kVolumes].attributes = types_of(properties);
  setup[kVolumes].attributes.insert(source.attributes.begin(), source.attributes.end());
  return [maker, properties, kind = source.kind](Run& run) {
    Meshes volumes = maker.of(kind, run.survey());
    for (const auto& [name, values] : properties) {
      volumes.rows.attributes.set(name, values);
    }
    run.set(kVolumes, std::move(volumes));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "output_volume",
    .family = "Outputs",
    .summary = "Adds volumes to the world that are neither solid nor seen: ambience, fog or triggers.",
    .reach = "whole",
    .pins = {kOf, kKind, kProperties, kHeight, kSurface, kThreshold, kArea, kVolumes},
    .product = Product::volumes,
    .example = R"(of = "@patches"
surface = "@ground"
kind = "fog"
properties = { density = 0.3 })",
    .prepare = prepare,
};

}  // namespace croft::nodes::output_volume
