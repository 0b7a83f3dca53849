#include "croft/nodes/layout_areas.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/ways/contours.hpp"
#include "croft/data/mesh.hpp"
#include "croft/graph/local_content.hpp"

namespace croft::nodes::layout_areas {
namespace {

constexpr double kMostCells = 1e6;
// The area may be the world's bounds, beyond which nothing is built.
constexpr Metres kRoomForWalls = 1;
// Far more than clipping moves a corner by.
constexpr Metres kEdgeSlack = 1e-3;

Loop corners_of(const Region& region) {
  return {{region.west, region.south},
          {region.east, region.south},
          {region.east, region.north},
          {region.west, region.north}};
}

std::vector<Area> areas_in(Setup& setup) {
  if (!setup.given(kAreas)) {
    const Region bounds = setup.area(kRectangle);
    return {{.bounds = bounds, .outline = {corners_of(bounds)}}};
  }
  const auto curves = setup.value<Curves>(kAreas);
  setup.depends_on(kAreas, shapes_within(curves, 0));
  std::vector<Area> areas;
  for (std::size_t row = 0; row < curves.size(); ++row) {
    if (!curves[row].closed()) {
      setup.warn(kAreas, "an open curve is no area, and is left out; close it");
      continue;
    }
    Box box;
    std::ranges::for_each(curves[row].paths[0].vertices,
                          [&](const PathVertex& vertex) { box.include(vertex.position); });
    areas.push_back(
        {{box.min.x, box.min.y, box.max.x, box.max.y}, box.min.z, curves.rows.ids[row], loops_of_area(curves[row])});
  }
  std::ranges::sort(areas, {}, &Area::id);
  for (std::size_t index = 0; index < areas.size(); ++index) {
    for (const Area& one = areas[index]; const Area& other : std::span(areas).first(index)) {
      if (!overlap(one.bounds, other.bounds).empty() &&
          !clip(one.outline, AreaOperation::intersect, other.outline).empty()) {
        const Vec2 place = overlap(one.bounds, other.bounds).center();
        setup.fail(kAreas, fmt::format("two of its areas overlap, near {:g}, {:g}; move one, or make one curve of them",
                                       place.x, place.y));
      }
    }
  }
  return areas;
}

Curves curves_of(std::span<const Polygon> polygons) {
  ShapesMaker<Curve> maker(Points{.size = 1});
  for (std::uint64_t id = 0; const Polygon& polygon : polygons) {
    Curve curve;
    for (const Loop& loop : polygon) {
      Path& path = curve.paths.emplace_back(Path{.closed = true});
      for (const Vec2 corner : loop) {
        path.vertices.push_back({.position = {corner.x, corner.y, 0}, .control = path.vertices.size() + 1});
      }
    }
    maker.add(std::move(curve), 0, ++id);
  }
  return maker.finish();
}

std::vector<Loop> loops_in(const std::vector<Polygon>& polygons) {
  std::vector<Loop> loops;
  std::ranges::for_each(polygons,
                        [&](const Polygon& polygon) { loops.insert(loops.end(), polygon.begin(), polygon.end()); });
  return loops;
}

}  // namespace

Loop shadow_of(const Points& points, std::size_t row) {
  const Box box = points.bounds(row);
  const Affine map = Affine::from(points.position(row), points.rotation(row), points.scale(row));
  Loop loop = corners_of({box.min.x, box.min.y, box.max.x, box.max.y});
  std::ranges::for_each(loop, [&](Vec2& corner) { corner = map.point({corner.x, corner.y, 0}).plan(); });
  if (cross(loop[1] - loop[0], loop[3] - loop[0]) < 0) {
    std::ranges::reverse(loop);
  }
  return loop;
}

Window Area::cells(Metres grid) const {
  // However thin it is, it takes a row of them.
  if (const double count = std::max(bounds.width(), grid) * std::max(bounds.height(), grid) / (grid * grid);
      count > kMostCells) {
    throw Error(
        fmt::format(R"(its area has {:.3g} cells, and the most is {:g}; give it a smaller "area", or a wider "grid")",
                    count, kMostCells));
  }
  return Window::squares(bounds, grid);
}

Points Area::points_on(Survey& survey, const Pin& input) const {
  Points points = survey.sorted_points(input, bounds);
  if (id == 0) {
    return points;
  }
  const AreaIndex index(curves_of(clip(outline, AreaOperation::unite, {})));
  return points.subset(
      rows_where(points.size, [&](std::size_t row) { return index.contains(points.position(row).plan()); }));
}

std::vector<Loop> Area::loops_on(Survey& survey, const Pin& input) const {
  const Layout& layout = survey.layout(input);
  if (layout.kind == DataKind::raster) {
    return contours_of(survey.read<Raster>(input, Window::around(bounds, layout.spacing).region()), 0.5,
                       Enclosed::at_or_above);
  }
  std::vector<Loop> loops;
  if (layout.kind == DataKind::points) {
    const Points points = points_on(survey, input);
    for (std::size_t row = 0; row < points.size; ++row) {
      loops.push_back(shadow_of(points, row));
    }
    return loops;
  }
  const auto curves = survey.read<Curves>(input);
  for (std::size_t row = 0; row < curves.size(); ++row) {
    if (curves[row].closed()) {
      std::ranges::move(loops_of_area(curves[row]), std::back_inserter(loops));
    }
  }
  return loops;
}

std::vector<Polygon> Area::room_on(Survey& survey, const Pin* floor, const Pin* avoid) const {
  const std::vector<Polygon> room =
      clip(outline, AreaOperation::intersect, floor != nullptr ? loops_on(survey, *floor) : outline);
  return avoid != nullptr ? clip(loops_in(room), AreaOperation::subtract, loops_on(survey, *avoid)) : room;
}

CellMap Area::cells_for_floor(Survey& survey, const Pin* mask, Metres grid) const {
  CellMap allowed = Room(room_on(survey, mask, nullptr)).cells(cells(grid));
  const Region inner = bounds.grown(-grid / 2 - kRoomForWalls);
  for (const GridCell cell : cells_in(cells(grid))) {
    allowed.set(cell, inner.contains(allowed.middle(cell).x, allowed.middle(cell).y) ? allowed[cell] : 0);
  }
  return allowed;
}

Room::Room(std::span<const Polygon> polygons) : index_(curves_of(polygons)) {}

CellMap Room::cells(const Window& window) const {
  CellMap map(window);
  const Metres half = window.spacing / 2;
  for (const GridCell cell : cells_in(window)) {
    map.set(cell, clearance(map.middle(cell), half) >= half - kEdgeSlack ? 1 : 0);
  }
  return map;
}

Evaluate in_each_area(Setup& setup, Metres margin, const std::function<std::vector<Data>(Survey&, const Area&)>& work) {
  std::vector<Region> reaches;
  Region extent = kNowhere;
  for (const Area& area : areas_in(setup)) {
    extent = hull(extent, reaches.emplace_back(area.bounds.grown(margin + kEdgeSlack)));
    const auto named_work = [=](Survey& survey) {
      try {
        return work(survey, area);
      } catch (const Error& error) {
        Diagnostic problem = error.diagnostics()[0];
        const Vec2 middle = area.bounds.center();
        const bool is_own = area.id != 0 && !node_of(problem);
        problem.message.insert(0, is_own ? fmt::format("in the area at {:g}, {:g}, ", middle.x, middle.y) : "");
        throw Error({problem});
      }
    };
    setup.survey(named_work, reaches.back());
  }
  const std::span<Layout> outputs = setup.gives_by_area();
  std::vector<DataKind> kinds;
  for (Layout& output : outputs) {
    output.extent = extent;
    kinds.push_back(output.kind);
  }
  setup.divides();
  return [=](Run& run) {
    for (std::size_t output = 0; output < kinds.size(); ++output) {
      std::vector<Data> parts;
      for (std::size_t area = 0; area < reaches.size(); ++area) {
        if (!overlap(reaches[area], run.region()).empty()) {
          parts.push_back(kinds[output] == DataKind::points
                              ? Data(run.surveyed<Points>(output, area).anchored_in(run.region()))
                              : Data(run.surveyed<Meshes>(output, area)));
        }
      }
      run.set(output, concatenate(kinds[output], parts));
    }
  };
}

PointRow box_on(const Window& cells, const Area& area, Metres height, std::uint64_t id) {
  const Region region = cells.region();
  const Vec3 half{region.width() / 2, region.height() / 2, 0};
  return {.id = id,
          .position = {region.center().x, region.center().y, area.level},
          .bounds = {-half, half + Vec3{0, 0, height}}};
}

void set_numbers(Points& points, std::string_view name, ValueType type, std::span<const double> numbers) {
  points.attributes.set(name, {type, {column_of(numbers)}});
}

void set_texts(Points& points, std::string_view name, std::span<const std::string_view> texts) {
  const auto lexicon = std::make_shared<Lexicon>();
  std::vector<double> codes(texts.size());
  std::ranges::transform(texts, codes.begin(), [&](std::string_view text) { return lexicon->add(text); });
  points.attributes.set(name, {ValueType::text, {column_of(codes)}, lexicon});
}

}  // namespace croft::nodes::layout_areas
