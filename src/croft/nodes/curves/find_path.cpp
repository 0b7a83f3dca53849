#include <fmt/core.h>

#include "croft/algorithms/curves/curve_index.hpp"
#include "croft/algorithms/curves/route.hpp"
#include "croft/algorithms/curves/route_walk.hpp"
#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::find_path {
namespace {

constexpr std::string_view kPlaceForm = "[x, y] or [x, y, z]";

constexpr Input<Raster> kSurface{"surface", "The ground.", {.otherwise = "z = 0"}};
constexpr Param<Setting> kFrom{
    "from", "Where it starts.", {.otherwise = "`from_points`", .form = kPlaceForm, .of_numbers = true}};
constexpr Param<Setting> kTo{
    "to", "Where it ends.", {.otherwise = "`to_points`", .form = kPlaceForm, .of_numbers = true}};
constexpr Input<Points> kFromPoints{"from_points", "It starts at the one with the lowest id.", {.otherwise = "`from`"}};
constexpr Input<Points> kToPoints{"to_points", "It ends at the one with the lowest id.", {.otherwise = "`to`"}};
constexpr Param<Places> kVia{
    "via", "Places to pass through, in order.", {.min = -1e8, .max = 1e8, .otherwise = "none"}};
constexpr Param<Expression> kCost{
    "cost", "The cost of a metre, from x, y, z and rasters. Less than 0.001 counts as that.", {.otherwise = "1"}};
constexpr Param<Expression> kBlocked{"blocked", "It keeps out of where this is not 0.", {.otherwise = "nowhere"}};
constexpr Input<Curves> kAvoid{
    "avoid", "Areas and corridors that all its width keeps out of, except at its stops.", {.otherwise = "none"}};
constexpr Param<double> kMaxGrade{
    "max_grade", "Its steepest rise over run: 0.1 is 10%.", {.initial = 0.15, .min = 0.001, .max = 3}};
constexpr Param<Metres> kMinRadius{
    "min_radius", "Of its tightest turn, in plan.", {.initial = 8, .min = 0.1, .max = 1e4, .unit = "m"}};
constexpr Param<Metres> kMaxEarthwork{
    "max_earthwork",
    "How far above or below the surface it may run where that is too steep, as in a hairpin.",
    {.min = 0, .max = 1000, .unit = "m", .otherwise = "half of `min_radius`, and at least 1"}};
constexpr Param<Metres> kWidth{"width", "Of the curve.", {.initial = 4, .min = 0, .max = 1e4, .unit = "m"}};
constexpr Param<Region> kArea{
    "area", "Where to search.", {.min = -1e8, .max = 1e8, .unit = "m", .otherwise = "the world's bounds"}};
constexpr Output<Curves> kPath{"curves", "One smooth curve, with a control point at each stop."};

constexpr double kMostHeights = 7e7;
constexpr double kMostCosts = 4.3e6;
constexpr std::size_t kMostStops = 200;
constexpr Range kCostRange{0.001, 1e12};
constexpr float kBlockedCost = std::numeric_limits<float>::infinity();

struct Stop {
  Vec2 place;
  Location where;
};

struct Settings {
  std::vector<Stop> stops;
  Region area;
  RouteLimits limits;
  Metres width = 0, spacing = 1;
  bool has_surface = false;
  std::optional<Formula> cost, blocked;
  std::uint64_t salt = 0;
  /// In the order of RouteObstacle.
  std::array<Location, 4> blamed;
};

Stop end_from(Setup& setup, const Param<Setting>& place, const Input<Points>& wire) {
  if (setup.given(place) == setup.given(wire)) {
    setup.fail(place, fmt::format(R"(give either "{}" or "{}")", place.name, wire.name));
  }
  if (setup.given(wire)) {
    const Points points = setup.all_points(wire);
    if (points.size == 0) {
      setup.fail(wire, fmt::format(R"("{}" has no points; it needs one)", wire.name));
    }
    return {points.position(0).plan(), setup.place(wire)};
  }
  const Setting given = setup[place];
  const std::vector<Setting>& parts = given.items;
  if (given.kind != Setting::Kind::list || parts.size() < 2 || parts.size() > 3 ||
      !std::ranges::all_of(parts, &Setting::is_number)) {
    setup.fail(place, fmt::format(R"("{}" is {}; it must be {})", place.name, given.written(), kPlaceForm));
  }
  return {{parts[0].number, parts[1].number}, setup.place(place)};
}

std::vector<Stop> stops_from(Setup& setup, const Region& area) {
  std::vector<Stop> stops{end_from(setup, kFrom, kFromPoints)};
  for (const Place& via : setup.value_or(kVia, {})) {
    stops.push_back({via.at.plan(), via.details.where});
  }
  stops.push_back(end_from(setup, kTo, kToPoints));
  if (stops.size() > kMostStops) {
    setup.fail(kVia, fmt::format("a path has at most {} stops; find it in parts", kMostStops));
  }
  for (std::size_t index = 0; index < stops.size(); ++index) {
    const auto [x, y] = stops[index].place;
    if (!touch(area, {x, y, x, y})) {
      throw Error(stops[index].where, fmt::format(R"([{}, {}] is outside the search; move it, or widen "area")", x, y));
    }
    if (index > 0 && length(stops[index].place - stops[index - 1].place) < 0.01) {
      throw Error(stops[index].where, fmt::format("the path is at [{}, {}] already; give another place", x, y));
    }
  }
  return stops;
}

Points samples_as_points(const Window& window, const Raster& heights) {
  const RasterProbe ground(heights);
  Buffer<std::uint64_t> ids(window.size());
  std::array columns{Buffer<double>(ids.size()), Buffer<double>(ids.size()), Buffer<double>(ids.size())};
  std::size_t row = 0;
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i, ++row) {
      ids[row] = hash_square(0, i, j);
      columns[0][row] = window.place(i);
      columns[1][row] = window.place(j);
      columns[2][row] = ground.at({window.place(i), window.place(j)}) + 0.0;
    }
  }
  Points points = Points::born_at(std::move(ids), columns[0], columns[1]);
  points[Field::z] = columns[2];
  return points;
}

Raster costs_over(const Settings& settings, const Raster& heights, Run& run) {
  Window window = Window::around(settings.area, settings.spacing);
  while (static_cast<double>(window.size()) > kMostCosts) {
    window = Window::around(settings.area, window.spacing * 2);
  }
  Raster costs = filled_raster(window, 1);
  constexpr std::int64_t kRowsAtOnce = 128;
  for (Window band = window; band.south < window.north && (settings.cost || settings.blocked);
       band.south = band.north) {
    band.north = std::min(band.south + kRowsAtOnce, window.north);
    const Points points = samples_as_points(band, heights);
    const Numbers cost = settings.cost ? run.compute(*settings.cost, points).parts[0] : 1;
    const Numbers blocked = settings.blocked ? run.compute(*settings.blocked, points).parts[0] : 0;
    std::size_t row = 0;
    for (std::int64_t j = band.south; j < band.north; ++j) {
      for (float& sample : costs.row(j)) {
        sample = blocked[row] != 0 ? kBlockedCost
                                   : static_cast<float>(std::clamp(cost[row], kCostRange.low, kCostRange.high));
        ++row;
      }
    }
  }
  return costs;
}

// A path may well end on the edge of what it avoids, as at a gate, so the ground round its stops stays open.
void block_curves(const Settings& settings, const CurveIndex& avoided, Raster& costs) {
  const Metres spacing = costs.window().spacing;
  // Even a line with no width is this near to a corner of every square that it crosses.
  const Metres clearance = settings.width / 2 + 0.75 * spacing;
  const Region reach = overlap(avoided.corridor_bounds().grown(clearance), costs.window().region());
  const Window window = reach.empty() ? Window{} : overlap(costs.window(), Window::around(reach, spacing));
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      const Vec2 place{window.place(i), window.place(j)};
      const auto is_near = [&](const Stop& stop) { return length(stop.place - place) < clearance + 2 * spacing; };
      if ((avoided.nearest_corridor(place, clearance) || avoided.areas().contains(place)) &&
          std::ranges::none_of(settings.stops, is_near)) {
        costs.row(j)[i - costs.window().west] = kBlockedCost;
      }
    }
  }
}

[[noreturn]] void explain_failure(const Settings& settings, const RouteTask& task) {
  const auto [grade, radius, earthwork] = task.limits;
  const std::array<std::string, 4> reasons{
      R"(every way is blocked; open a gap, or widen "area")",
      fmt::format(R"(every way is steeper than a "max_grade" of {}; raise that or "max_earthwork", or widen "area")",
                  grade),
      fmt::format(R"(every way turns tighter than a "min_radius" of {} m; lower it, or widen "area")", radius),
      fmt::format(R"(a "max_grade" of {} needs turns tighter than a "min_radius" of {} m; ease one of them, or raise )"
                  R"("max_earthwork" from {} m)",
                  grade, radius, earthwork)};
  const auto obstacle = static_cast<std::size_t>(find_obstacle(task));
  throw Error(settings.blamed[obstacle], "there is no path: " + reasons[obstacle]);
}

Curves curve_of(const Route& route, const Settings& settings) {
  Path path;
  for (const Vec3 position : route.vertices) {
    path.vertices.push_back({position, settings.width / 2, settings.width / 2, 0, 0, false});
  }
  for (std::size_t stop = 0; stop < route.stops.size(); ++stop) {
    path.vertices[route.stops[stop]].control = combine(settings.salt, stop);
  }
  return {{std::make_shared<const Curve>(Curve{{std::move(path)}})}, Points{.size = 1, .ids = mix(settings.salt)}};
}

void evaluate(const Settings& settings, Run& run) {
  Survey survey = run.survey();
  RouteTask task{
      .area = settings.area, .limits = settings.limits, .check_cancelled = [&] { survey.check_cancelled(); }};
  const Window window = Window::around(settings.area, settings.spacing);
  task.heights = settings.has_surface ? survey.read<Raster>(kSurface, window.region()) : filled_raster(window, 0);
  task.costs = costs_over(settings, task.heights, run);
  if (const auto* avoided = run.find<Curves>(kAvoid)) {
    block_curves(settings, CurveIndex(*avoided), task.costs);
  }
  for (const auto& [place, where] : settings.stops) {
    if (!(RasterProbe(task.costs).at(place) < kInfinity)) {
      throw Error(where, fmt::format("[{}, {}] is on or beside blocked ground; move it clear", place.x, place.y));
    }
    task.stops.push_back(place);
  }
  const std::optional<Route> route = find_route(task);
  if (!route) {
    explain_failure(settings, task);
  }
  run.set(kPath, curve_of(*route, settings));
}

Evaluate prepare(Setup& setup) {
  const Metres radius = setup[kMinRadius];
  Settings settings{.area = setup.area(kArea),
                    .limits = {setup[kMaxGrade], radius, setup.value_or(kMaxEarthwork, std::max(1.0, radius / 2))},
                    .width = setup[kWidth],
                    .spacing = setup.given(kSurface) ? setup[kSurface].spacing : setup.world_spacing(),
                    .has_surface = setup.given(kSurface),
                    .salt = setup.salt(),
                    .blamed = {setup.place(setup.given(kBlocked) ? static_cast<const Pin&>(kBlocked) : kAvoid),
                               setup.place(kMaxGrade), setup.place(kMinRadius), setup.place(kMinRadius)}};
  if (const double samples = settings.area.grown(settings.spacing).area() / (settings.spacing * settings.spacing);
      samples > kMostHeights) {
    setup.fail(kArea,
               fmt::format(R"(the search would cover {:.0f} samples, and the most is {:.0f}; give a smaller "area")",
                           samples, kMostHeights));
  }
  settings.stops = stops_from(setup, settings.area);
  if (setup.given(kCost)) {
    settings.cost = setup.numeric_formula(kCost, Layout{});
  }
  if (setup.given(kBlocked)) {
    settings.blocked = setup.numeric_formula(kBlocked, Layout{});
  }
  return [settings](Run& run) { evaluate(settings, run); };
}

}  // namespace

extern const NodeType kType{
    .name = "find_path",
    .family = "Curves",
    .summary = "Finds a path of least cost over the ground, within a grade and a turning radius.",
    .reach = "its whole `area`",
    .pins = {kSurface, kFrom, kTo, kFromPoints, kToPoints, kVia, kCost, kBlocked, kAvoid, kMaxGrade, kMinRadius,
             kMaxEarthwork, kWidth, kArea, kPath},
    .example = R"(surface = "@ground"
from = ["$east - 30", "$north - 30"]
to = ["$east + 30", "$north + 25"]
cost = "1 + 4 * @patches"
max_grade = 0.3
min_radius = 4)",
    .prepare = prepare,
};

}  // namespace croft::nodes::find_path
