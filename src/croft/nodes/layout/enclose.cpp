#include <algorithm>
#include <map>

#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/algorithms/blocks/solid_primitives.hpp"
#include "croft/algorithms/booleans/booleans.hpp"
#include "croft/graph/setting_color.hpp"
#include "croft/nodes/layout_areas.hpp"
#include "croft/nodes/mesh_settings.hpp"
#include "croft/nodes/solid_editing.hpp"

namespace croft::nodes::enclose {
namespace {

using namespace layout_areas;

constexpr Input<Points> kOpenings{"openings", "Their bounds are cut out of the walls.", {.otherwise = "none"}};
constexpr Param<Metres> kHeight{"height", "Of the walls.", {.initial = 3, .min = 0.01, .max = 1e3, .unit = "m"}};
constexpr Param<Metres> kThickness{"thickness",
                                   "Of the walls, which stand outside the floor.",
                                   {.initial = 0.4, .min = 0.01, .max = 100, .unit = "m"}};
constexpr Param<Metres> kDepth{"depth",
                               "Of the floor and the walls, below the area's height.",
                               {.initial = 0.5, .min = 0.01, .max = 1e3, .unit = "m"}};
constexpr Param<Texts> kFloorColors{
    "floor_colors", R"(Such as "#rrggbb". The tiles take them in turn.)", {.otherwise = "that of the walls"}};
constexpr Output<Meshes> kWalls{"walls", "A closed mesh around each floor."};
constexpr Output<Meshes> kFloors{"floors",
                                 "A slab for each floor or, where its points have a number `tile`, for each tile."};

// For each edge, a rectangle on its outer side that runs on past both its ends, and so fills a square corner.
std::vector<Polygon> ring_around(const std::vector<Polygon>& floor, Metres thickness) {
  std::vector<Loop> strips;
  std::vector<Loop> inside;
  for (const Polygon& polygon : floor) {
    for (const Loop& loop : polygon) {
      for (std::size_t at = 0; at < loop.size(); ++at) {
        const Vec2 from = loop[at];
        const Vec2 to = loop[(at + 1) % loop.size()];
        const Vec2 along = (to - from) * (thickness / length(to - from));
        const Vec2 out{along.y, -along.x};
        strips.push_back({from - along, from - along + out, to + along + out, to + along});
      }
      inside.push_back(loop);
    }
  }
  return clip(strips, AreaOperation::subtract, inside);
}

struct Encloser {
  const Pin* openings = nullptr;
  Metres height = 0, thickness = 0, depth = 0;
  Material material;
  std::vector<Material> floor_materials;
  std::uint64_t salt = 0;

  Meshes walls_around(const std::vector<Polygon>& floor, Survey& survey, const Area& area) const {
    std::vector<Solid> walls;
    for (const Polygon& ring : ring_around(floor, thickness)) {
      walls.emplace_back(prism_solid(ring, {area.level - depth, area.level + height})).materials = {material};
    }
    // They may lie on the area's very edge.
    const Points points =
        openings != nullptr ? survey.sorted_points(kOpenings, area.bounds.grown(thickness)) : Points();
    std::vector<Solid> cutters;
    for (std::size_t row = 0; row < points.size; ++row) {
      const Box box = points.bounds(row);
      const Range heights{box.min.z * points.scale(row).z, box.max.z * points.scale(row).z};
      if (box.size().x * box.size().y > 0 && heights.low < heights.high) {
        const Metres z = points.position(row).z;
        cutters.emplace_back(prism_solid({shadow_of(points, row)}, {z + heights.low, z + heights.high})).materials = {
            material};
      }
    }
    ShapesMaker<Mesh> maker(Points{.size = 1});
    std::uint64_t id = combine(salt, area.id);
    for (const Solid& wall : walls.empty() ? walls : connected_solids(union_minus(walls, cutters))) {
      maker.add(mesh_of(wall), 0, id = mix(id));
    }
    return maker.finish();
  }

  static std::map<double, std::vector<Polygon>> tiles_of(const std::vector<Polygon>& floor, Survey& survey,
                                                         const Area& area) {
    const Points points = survey.layout(kFloor).kind == DataKind::points ? area.points_on(survey, kFloor) : Points();
    const Values* numbers = points.attributes.find("tile");
    if (numbers == nullptr || !is_numeric(numbers->type)) {
      return {{0, floor}};
    }
    std::map<double, std::vector<Loop>> loops;
    for (std::size_t row = 0; row < points.size; ++row) {
      loops[numbers->parts[0][row]].push_back(shadow_of(points, row));
    }
    std::map<double, std::vector<Polygon>> tiles;
    for (const auto& [tile, own] : loops) {
      tiles[tile] = clip(own, AreaOperation::intersect, area.outline);
    }
    return tiles;
  }

  std::vector<Data> operator()(Survey& survey, const Area& area) const {
    const std::vector<Polygon> floor = area.room_on(survey, &kFloor, nullptr);
    ShapesMaker<Mesh> slabs(Points{.size = 1});
    for (std::size_t turn = 0; const auto& [tile, polygons] : tiles_of(floor, survey, area)) {
      std::uint64_t id = combine_number(combine(~salt, area.id), tile);
      for (const Polygon& polygon : polygons) {
        Solid slab = prism_solid(polygon, {area.level - depth, area.level});
        slab.materials = {floor_materials[turn % floor_materials.size()]};
        slabs.add(mesh_of(slab), 0, id = mix(id));
      }
      ++turn;
    }
    return {walls_around(floor, survey, area), slabs.finish()};
  }
};

Evaluate prepare(Setup& setup) {
  Encloser encloser{if_given(setup, kOpenings),
                    setup[kHeight],
                    setup[kThickness],
                    setup[kDepth],
                    greybox_material(setup),
                    {},
                    setup.salt()};
  for (const std::string& text : setup.value_or(kFloorColors, {})) {
    Setting written = Setting::of_text(text);
    written.key = kFloorColors.name;
    written.where = setup.place(kFloorColors);
    const Vec3 color = linear_color(written);
    encloser.floor_materials.emplace_back(encloser.material).color = {color.x, color.y, color.z, 1};
  }
  encloser.floor_materials.resize(std::max<std::size_t>(encloser.floor_materials.size(), 1), encloser.material);
  return in_each_area(setup, 2 * encloser.thickness, encloser);
}

}  // namespace

extern const NodeType kType{
    .name = "enclose",
    .family = "Layout",
    .summary = "Makes a floor into greybox slabs, with walls around it.",
    .reach = "its whole `area`",
    .pins = {kFloor, kOpenings, kAreas, kRectangle, kHeight, kThickness, kDepth, kMeshColor, kFloorColors,
             kMeshMaterial, kMeshRoughness, kMeshSurfaceTag, kMetreGrid, kWalls, kFloors},
    .example = R"(floor = "@works_floor"
floor_colors = ["#c9d3d8", "#d8cfc2"])",
    .prepare = prepare,
};

}  // namespace croft::nodes::enclose
