#include "croft/nodes/volume_cover.hpp"

#include <algorithm>
#include <numbers>

#include "croft/algorithms/points/turned_box.hpp"
#include "croft/data/curve.hpp"
#include "croft/graph/local_content.hpp"
#include "croft/graph/run.hpp"
#include "croft/nodes/along_curves.hpp"

namespace croft::nodes {
namespace {

void check_rules(const Setup& setup, const CoverRules& rules, bool is_binary) {
  const DataKind kind = setup[kVolumes].kind;
  if (kind == DataKind::points && rules.falloff > 0 && !setup[kVolumes].extent.empty()) {
    setup.fail(kFalloff, R"(points have no "falloff"; give them a "steepness" below 1, with a `bounds` node)");
  }
  if (kind != DataKind::points && rules.margin < 0 && rules.whole_bounds) {
    setup.fail(kMargin, R"(bounds cannot be tested against shrunken curves or meshes; use test = "position")");
  }
  if (kind == DataKind::meshes && rules.margin < 0 && rules.measure == Measure::in_plan) {
    setup.fail(kMargin, R"(the shadow of a mesh cannot be shrunk; use a "margin" of 0 or more, or plan = false)");
  }
  if (is_binary && rules.falloff > 0) {
    setup.warn(kFalloff, R"(in the binary mode, "falloff" only widens the margin; choose another "mode")");
  }
}

// `share` is how much of the point the volumes allow, and is below 1.
double density_left(CutMode mode, double density, double share) {
  if (mode == CutMode::minimum) {
    return std::min(density, share);
  }
  return std::max(density - (1 - share), 0.0);
}

}  // namespace

VolumeCover::VolumeCover(Setup& setup, const Layout& points, bool is_binary)
    : rules_{.measure = setup[kTestInPlan] ? Measure::in_plan : Measure::in_space,
             .whole_bounds = setup[kTested] == Tested::bounds,
             .margin = setup[kMargin],
             .falloff = setup[kFalloff],
             .fill = setup[kFill]} {
  check_rules(setup, rules_, is_binary);
  const Metres near = std::abs(rules_.margin) + rules_.falloff + (rules_.whole_bounds ? points.spill.size() : 0) + 1;
  if (setup[kVolumes].kind == DataKind::points) {
    setup.reach(kVolumes, reach(points, setup[kVolumes]));
  } else if (setup[kVolumes].kind == DataKind::meshes) {
    of_shapes_ = cover_by_meshes(setup.value<Meshes>(kVolumes), rules_);
    setup.depends_on(kVolumes, shapes_within(setup.value<Meshes>(kVolumes), near));
  } else {
    const auto curves = setup.value<Curves>(kVolumes);
    if (!rules_.whole_bounds && rules_.margin + rules_.falloff <= 0 &&
        along_curves::are_bare_lines(curves, rules_.fill)) {
      setup.warn(kVolumes, R"(these curves have no width and bound no area, so they hold nothing; set a "margin")");
    }
    of_shapes_ = cover_by_curves(curves, rules_);
    setup.depends_on(kVolumes, segments_within(curves, near));
  }
}

Metres VolumeCover::reach(const Layout& points, const Layout& volumes) const {
  return volumes.spill.size() + std::max(rules_.margin, 0.0) * std::numbers::sqrt3 +
         (rules_.whole_bounds ? points.spill.size() : 0) + 8 * kOnFace;
}

Buffer<double> VolumeCover::of(const Run& run, const Points& points) const {
  return of_shapes_ ? of_shapes_(points) : cover_by_points(std::get<Points>(run[kVolumes]), points, rules_);
}

Evaluate prepare_cut(Setup& setup, const CutPins& pins, KeptSide side) {
  const CutMode mode = setup[pins.mode];
  const VolumeCover cover(setup, setup[pins.points], mode == CutMode::binary);
  setup.divides();
  return [=, random = setup.random("keep")](Run& run) {
    const Points& points = run[pins.points];
    const Buffer<double> covers = cover.of(run, points);
    const auto share = [&](std::size_t row) { return side == KeptSide::inside ? covers[row] : 1 - covers[row]; };
    if (mode == CutMode::binary) {
      run.split(points, pins.kept, pins.rest,
                [&](std::size_t row) { return (covers[row] > 0) == (side == KeptSide::inside); });
      return;
    }
    if (mode == CutMode::random) {
      const Ids seeds = points.seeds();
      run.split(points, pins.kept, pins.rest,
                [&](std::size_t row) { return random.fraction(seeds[row]) < share(row); });
      return;
    }
    Buffer<double> densities = buffer_of(points.expanded(Field::density).values());
    std::vector<bool> kept(points.size, true);
    for (std::size_t row = 0; row < points.size; ++row) {
      if (share(row) < 1) {
        const double left = density_left(mode, densities[row], share(row));
        kept[row] = left > 0;
        densities[row] = left > 0 ? left : densities[row];
      }
    }
    Points thinned = points;
    thinned[Field::density] = densities;
    run.split(thinned, pins.kept, pins.rest, [&](std::size_t row) -> bool { return kept[row]; });
  };
}

}  // namespace croft::nodes
