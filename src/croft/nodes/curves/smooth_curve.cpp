#include "croft/algorithms/curves/easing.hpp"
#include "croft/algorithms/curves/pacing.hpp"
#include "croft/algorithms/curves/spline.hpp"
#include "croft/nodes/along_curves.hpp"

namespace croft::nodes::smooth_curve {
namespace {

using namespace along_curves;

constexpr std::array<std::string_view, 3> kAxesNames{"all", "height", "plan"};

constexpr Param<Metres> kRadius{
    "radius",
    "Rounds corners and irons out bumps, by averaging the curve over this distance either way. Its ends stay.",
    {.min = 0.01, .max = 1e5, .unit = "m", .otherwise = "it bends smoothly through its control points"}};
constexpr Choice<EasedAxes> kAxes{"axes", "What `radius` changes.", kAxesNames};
constexpr Output<Curves> kResult{"curves", "The smooth curves."};

std::optional<Path> through_controls(const Path& path) {
  std::vector<Station> stations;
  for (const Mark& mark : marks_along(path, {})) {
    stations.push_back(mark.station);
  }
  std::optional<Path> controls = tidied(path_at(path, stations));
  if (!controls) {
    // A loop with one or two control points has only its present shape to go by.
    return path;
  }
  for (PathVertex& vertex : controls->vertices) {
    vertex.corner = false;
  }
  return spline_through(*controls);
}

Evaluate prepare(Setup& setup) {
  if (setup[kAxes] != EasedAxes::all && !setup.given(kRadius)) {
    setup.fail(kAxes, R"("axes" says what "radius" changes; add "radius")");
  }
  return [radius = setup.value_or(kRadius, 0.0), axes = setup[kAxes], place = setup.place(kRadius)](Run& run) {
    limit_amount(radius > 0 ? total_length(run[kCurves]) * kEasingSteps / radius : 0, place);
    run.set(kResult, reshaped(run[kCurves], [&](std::size_t /*curve*/, const Path& path) {
              return radius > 0 ? eased(path, radius, axes) : through_controls(path);
            }));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "smooth_curve",
    .family = "Curves",
    .summary = "Makes curves smooth: through their control points, or by rounding them off.",
    .pins = {kCurves, kRadius, kAxes, kResult},
    .example = R"(curves = "@yard"
radius = 6)",
    .prepare = prepare,
};

}  // namespace croft::nodes::smooth_curve
