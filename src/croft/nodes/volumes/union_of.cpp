#include <algorithm>

#include "croft/graph/node.hpp"
#include "croft/nodes/volume_cover.hpp"

namespace croft::nodes::union_of {
namespace {

enum class Mode { binary, maximum, additive };
constexpr std::array<std::string_view, 3> kModes{"binary", "maximum", "additive"};

constexpr Input<Points> kPoints{"points", "The points, all of which are kept."};
constexpr Choice<Mode> kMode{
    "mode", "Any cover makes a point's density 1; or it is raised to the cover; or it gains the cover.", kModes};
constexpr Output<Points> kResult{
    "points", "One item: the points and, if `volumes` are points, those of them that the points do not cover."};
constexpr Output<Points> kRest{"rest", "The points of `volumes` that they do cover."};

double raised(Mode mode, double density, double cover) {
  if (mode == Mode::binary) {
    return cover > 0 ? 1 : density;
  }
  return mode == Mode::maximum ? std::max(density, cover) : std::min(density + cover, 1.0);
}

// Both inputs are handed over with a margin, and only what is anchored in the region is given.
void evaluate(Run& run, const VolumeCover& cover, Mode mode, std::optional<std::uint64_t> salt) {
  Points points = run[kPoints].anchored_in(run.region());
  Buffer<double> densities = cover.of(run, points);
  for (std::size_t row = 0; row < points.size; ++row) {
    densities[row] = raised(mode, points[Field::density][row], densities[row]);
  }
  points[Field::density] = densities;
  const auto* volumes = run.find<Points>(kVolumes);
  if (volumes == nullptr) {
    run.set(kRest, points.subset({}));
    run.set(kResult, std::move(points));
    return;
  }
  Points others = volumes->anchored_in(run.region());
  if (salt) {
    others.resalt(*salt);
  }
  const Buffer<double> covers = cover_by_points(run[kPoints], others, cover.rules());
  const Points free = others.subset(rows_where(others.size, [&](std::size_t row) { return covers[row] == 0; }));
  run.set(kResult, concatenate(std::array{points, free}));
  run.set(kRest, others.subset(rows_where(others.size, [&](std::size_t row) { return covers[row] > 0; })));
}

Evaluate prepare(Setup& setup) {
  const Mode mode = setup[kMode];
  const VolumeCover cover(setup, setup[kPoints], mode == Mode::binary);
  setup[kResult] = setup[kRest] = setup[kPoints];
  std::optional<std::uint64_t> salt;
  if (Layout others = setup[kVolumes]; others.kind == DataKind::points) {
    setup.reach(kPoints, cover.reach(others, setup[kPoints]));
    // As when wires are joined, ids change only if they might clash.
    if (others.origins.may_share_ids(setup[kPoints].origins)) {
      salt = setup.salt();
      others.origins.resalt(*salt);
    }
    setup[kResult].include(others);
    setup[kRest] = others;
  } else {
    setup[kRest].extent = kNowhere;
  }
  setup.divides();
  return [=](Run& run) { evaluate(run, cover, mode, salt); };
}

}  // namespace

extern const NodeType kType{
    .name = "union",
    .family = "Volumes",
    .summary = "Raises the density of points inside volumes, and joins two sets of points without doubling them up.",
    .reach = "the size of the bounds, and `margin`",
    .pins = {kPoints, kVolumes, kMode, kTested, kTestInPlan, kMargin, kFalloff, kFill, kResult, kRest},
    .example = R"(points = "@houses"
volumes = "@crowd"
plan = true)",
    .prepare = prepare,
};

}  // namespace croft::nodes::union_of
