#include <fmt/core.h>

#include "croft/algorithms/curves/area_index.hpp"
#include "croft/algorithms/points/patterns.hpp"
#include "croft/algorithms/points/poisson.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "croft/core/hash_columns.hpp"
#include "croft/graph/local_content.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::scatter {
namespace {

enum class Pattern { random, grid, poisson };
constexpr std::array<std::string_view, 3> kPatterns{"random", "grid", "poisson"};

constexpr Input<Raster> kSurface{"surface", "The ground that the points stand on.", {.otherwise = "z = 0"}};
constexpr Choice<Pattern> kPattern{
    "pattern", "`random` has clumps and gaps, `grid` has rows, and `poisson` is even but irregular.", kPatterns};
constexpr Param<double> kDensity{
    "density",
    "Points for each square metre of plan. With `random`, or `poisson` and a `min_distance`, raising it adds points "
    "and moves none.",
    {.min = 0, .max = 10000, .unit = "per m²", .otherwise = "0.01; for `poisson`, as many as fit"}};
constexpr Param<Metres> kSpacing{"spacing",
                                 "For `grid`: the distance between rows, in place of `density`.",
                                 {.min = 0.01, .max = 1e6, .unit = "m", .otherwise = "from `density`"}};
constexpr Param<double> kJitter{
    "jitter", "For `grid`: how much of its square a point may stray over.", {.initial = 0, .min = 0, .max = 1}};
constexpr Param<Metres> kMinDistance{
    "min_distance",
    "For `poisson`: the least distance between points, in plan.",
    {.min = 0.01, .max = 1e5, .unit = "m", .otherwise = "the greatest that gives `density`"}};
constexpr Input<Raster> kMask{"mask", "The chance of keeping a point, from 0 to 1.", {.otherwise = "all are kept"}};
constexpr Input<Curves> kArea{"area",
                              "Closed curves to stay inside. Each point gets its curve's attributes, and "
                              "`edge_distance`: how far it is from the edge, in plan.",
                              {.otherwise = "everywhere"}};
constexpr Output<Points> kPoints{"points", "Upright points, on the triangles that the terrain is exported as."};

constexpr double kUsualDensity = 0.01;
constexpr std::string_view kEdgeDistance = "edge_distance";

using Source = std::function<Points(const Region&)>;

Points keep_by_chance(const Points& points, Random random, const Numbers& chances) {
  const Buffer<double> draws = random_numbers(random, points.ids.expanded(points.size).values());
  return points.subset(rows_where(points.size, [&](std::size_t row) { return draws[row] < chances[row]; }));
}

Source poisson_source(Setup& setup, const PatternKeys& keys) {
  const double asked = setup.value_or(kDensity, setup.given(kMinDistance) ? kInfinity : kUsualDensity);
  const Metres gap = setup.value_or(kMinDistance, std::sqrt(kPoissonPacking / asked));
  const double most = kPoissonPacking / (gap * gap);
  if (setup.given(kDensity) && asked > most * 1.01) {
    setup.warn(kDensity,
               fmt::format("at most about {:.3g} points per m² fit {} m apart, so there are fewer than asked; "
                           "lower \"min_distance\"",
                           most, gap));
  }
  setup[kPoints].density = most;
  setup.halo(poisson_halo(gap));
  setup.amount_is_set_by(setup.given(kMinDistance) ? kMinDistance : kDensity);
  const double share = setup.given(kMinDistance) ? asked / most : 1;
  return [=, random = setup.random("share")](const Region& region) {
    const Points packed = poisson_points(region, {gap, keys.salt, keys.random});
    return share < 1 ? keep_by_chance(packed, random, share) : packed;
  };
}

Source source_for(Setup& setup) {
  const Pattern pattern = setup[kPattern];
  const PatternKeys keys{setup.salt(), setup.random("place")};
  const double density = setup.value_or(kDensity, kUsualDensity);
  const bool by_spacing = pattern == Pattern::grid && setup.given(kSpacing);
  // So sparse that the whole world would hardly hold one point, which also keeps every square a finite size.
  if (density < 1e-14 && !by_spacing) {
    return [](const Region& /*region*/) { return Points{}; };
  }
  if (pattern == Pattern::poisson) {
    return poisson_source(setup, keys);
  }
  setup.amount_is_set_by(by_spacing ? kSpacing : kDensity);
  if (pattern == Pattern::grid) {
    const GridPattern grid{setup.value_or(kSpacing, 1 / std::sqrt(density)), setup[kJitter]};
    setup[kPoints].density = 1 / (grid.spacing * grid.spacing);
    return [=](const Region& region) { return grid_points(region, grid, keys); };
  }
  setup[kPoints].density = density;
  return [=](const Region& region) { return random_points(region, density, keys); };
}

Points inside_of(const Points& points, const AreaIndex& areas, const Points& curve_rows) {
  std::vector<std::uint32_t> curves;
  Points inside = points.subset(rows_where(points.size, [&](std::size_t row) {
    const auto curve = areas.area_at(points.position(row).plan());
    if (curve) {
      curves.push_back(*curve);
    }
    return curve.has_value();
  }));
  Buffer<double> distances(inside.size);
  for (std::size_t row = 0; row < inside.size; ++row) {
    distances[row] = areas.edge_distance(inside.position(row).plan());
  }
  inside.attributes = curve_rows.subset(curves).attributes;
  inside.attributes.set(kEdgeDistance, {ValueType::number, {std::move(distances)}});
  return inside;
}

Source confined(Setup& setup, Source everywhere) {
  const auto curves = setup.value<Curves>(kArea);
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    if (!curves[curve].closed()) {
      setup.warn(kArea, "an open curve bounds no area, and is left out; close it, or take its `outline`");
      break;
    }
  }
  const auto areas = std::make_shared<const AreaIndex>(curves);
  // The distance to the edge has no limit, so all of an area counts.
  setup.depends_on(kArea, shapes_within(curves, 0));
  Layout& layout = setup[kPoints];
  layout.extent = areas->bounds();
  layout.attributes = setup[kArea].attributes;
  setup.add_attribute(kArea, kPoints, std::string(kEdgeDistance), ValueType::number);
  return [areas, source = std::move(everywhere), rows = curves.rows](const Region& region) {
    const Region part = overlap(region, areas->bounds());
    return inside_of(!part.empty() && areas->may_reach(part) ? source(part) : Points{}, *areas, rows);
  };
}

void warn_of_unused(const Setup& setup) {
  const auto check = [&](const Pin& pin, Pattern user) {
    if (setup.given(pin) && setup[kPattern] != user) {
      setup.warn(pin, fmt::format(R"("{}" does nothing unless pattern = "{}")", pin.name,
                                  kPatterns[static_cast<std::size_t>(user)]));
    }
  };
  check(kSpacing, Pattern::grid);
  check(kJitter, Pattern::grid);
  check(kMinDistance, Pattern::poisson);
  if (setup[kPattern] == Pattern::grid && setup.given(kSpacing) && setup.given(kDensity)) {
    setup.warn(kDensity, R"("density" does nothing beside "spacing"; remove one of them)");
  }
}

Evaluate prepare(Setup& setup) {
  warn_of_unused(setup);
  const double surface_code = setup.given(kSurface) ? setup.stand_on(kSurface, kPoints) : 0;
  const Source source = setup.given(kArea) ? confined(setup, source_for(setup)) : source_for(setup);
  return [=, random = setup.random("mask")](Run& run) {
    Points points = source(run.region());
    if (const auto* mask = run.find<Raster>(kMask)) {
      points = keep_by_chance(points, random, sample(*mask, points));
    }
    if (const auto* surface = run.find<Raster>(kSurface)) {
      points[Field::z] = sample(*surface, points);
      points[Field::surface] = surface_code;
    }
    run.set(kPoints, std::move(points));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "scatter",
    .family = "Point sources",
    .summary = "Scatters points over the ground.",
    .pins = {kSurface, kPattern, kDensity, kSpacing, kJitter, kMinDistance, kMask, kArea, kPoints},
    .example = R"(surface = "@ground"
pattern = "poisson"
min_distance = 2.5
mask = "@patches")",
    .prepare = prepare,
};

}  // namespace croft::nodes::scatter
