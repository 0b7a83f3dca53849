#include <fmt/core.h>

#include "croft/core/maths.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/graph/node.hpp"
#include "croft/nodes/nearest_search.hpp"

namespace croft::nodes::look_at {
namespace {

constexpr Input<Points> kPoints{"points", "The points.", {.items = Items::each}};
constexpr Param<Expression> kAt{"at", "A place, as [x, y, z] or an expression.", {.otherwise = "`to` is needed"}};
constexpr NearestSearch::Targets kTo{
    "to", "Each point turns to the nearest of these points, curves or meshes.", {.otherwise = "`at` is needed"}};
constexpr Param<Metres> kMaxDistance{
    "max_distance",
    "A point with nothing of `to` this near does not turn.",
    {.min = 0, .max = 1e5, .unit = "m", .otherwise = "no limit; points of `to` may then not go on for ever"}};
constexpr Param<bool> kUpright{"upright", "Turns about the vertical alone, without pitching.", {.initial = 1}};
constexpr Output<Points> kResult{"points", "The points, with their X axis towards the place, and their Y axis level."};

// `rows` has one for each of the places.
void turn_towards(Points& points, const Rows& rows, const Points& places, bool upright) {
  std::vector<Quat> rotations(points.size);
  for (std::size_t row = 0; row < points.size; ++row) {
    rotations[row] = points.rotation(row);
  }
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Vec3 way =
        measured(places.position(index) - points.position(rows[index]), upright ? Measure::in_plan : Measure::in_space);
    // A point that is at the place has no way to turn.
    if (length(way) > kRoundingSlack) {
      rotations[rows[index]] = turn_about({0, 0, 1}, maths::atan2(way.y, way.x) * kDegreesPerRadian) *
                               turn_about({0, -1, 0}, maths::atan2(way.z, length(way.plan())) * kDegreesPerRadian);
    }
  }
  set_rotations(points, rotations);
}

Evaluate at_places(Setup& setup) {
  const Formula at = setup.formula(setup.setting(kAt));
  if (at.type != ValueType::vector) {
    setup.fail(kAt, fmt::format(R"("at" gives a {}; it must give a place, such as [0, 0, 10])", type_name(at.type)));
  }
  return [at, upright = setup[kUpright]](Run& run) {
    Points points = run[kPoints];
    Points places = points;
    std::copy_n(run.compute(at, points).parts.begin(), 3, &places[Field::x]);
    turn_towards(points, rows_where(points.size, [](std::size_t /*row*/) { return true; }), places, upright);
    run.set(kResult, std::move(points));
  };
}

Evaluate prepare(Setup& setup) {
  if (setup.given(kAt) == setup.given(kTo)) {
    setup.fail(kAt, R"(it needs one thing to look at; give either "at", a place, or "to", a wire)");
  }
  if (setup.given(kAt)) {
    return at_places(setup);
  }
  if (!setup.given(kMaxDistance) && setup[kTo].kind == DataKind::points && !setup[kTo].is_bounded()) {
    setup.fail(kTo, R"(the points of "to" go on for ever; set "max_distance")");
  }
  const NearestSearch search(setup, kTo, setup.value_or(kMaxDistance, kInfinity));
  return [search, upright = setup[kUpright]](Run& run) {
    Points points = run[kPoints];
    const auto [rows, places] = search.find(run, points);
    turn_towards(points, rows, places, upright);
    run.set(kResult, std::move(points));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "look_at",
    .family = "Neighbours",
    .summary = "Turns points to face a place, or the nearest point, curve or mesh.",
    .reach = "`max_distance`",
    .pins = {kPoints, kAt, kTo, kMaxDistance, kNearestInPlan, kSkipSelf, kUpright, kResult},
    .example = R"(points = "@crowd"
to = "@houses"
max_distance = 15)",
    .prepare = prepare,
};

}  // namespace croft::nodes::look_at
