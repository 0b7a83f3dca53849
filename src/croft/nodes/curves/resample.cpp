#include "croft/algorithms/curves/pacing.hpp"
#include "croft/nodes/along_curves.hpp"

namespace croft::nodes::resample {
namespace {

using namespace along_curves;

constexpr Param<Metres> kSpacing{"spacing",
                                 "Each span gets the number of equal steps that comes nearest to this.",
                                 {.min = 0.001, .max = 1e9, .unit = "m", .otherwise = "give `count`"}};
constexpr Param<int> kCount{"count",
                            "Of control points on each whole curve, evenly spaced.",
                            {.min = 2, .max = 1e6, .otherwise = "give `spacing`"}};
constexpr Output<Curves> kResult{"curves", "The curves, straight between their new control points."};

Evaluate prepare(Setup& setup) {
  if (setup.given(kSpacing) == setup.given(kCount)) {
    setup.fail(kCount, R"(give either "spacing" or "count")");
  }
  const Pacing pacing{.between = setup[kBetween],
                      .spacing = setup.value_or(kSpacing, 0.0),
                      .count = static_cast<std::size_t>(setup.value_or(kCount, 0))};
  return [pacing, salt = setup.salt(),
          place = setup.given(kCount) ? setup.place(kCount) : setup.place(kSpacing)](Run& run) {
    const Curves& curves = run[kCurves];
    const auto counted = [&](const Path& /*path*/) { return static_cast<double>(pacing.count); };
    limit_amount(pacing.count > 0 ? sum_over_paths(curves, counted) : total_length(curves) / pacing.spacing, place);
    run.set(kResult, reshaped(curves, [&](std::size_t /*curve*/, const Path& path) {
              std::optional<Path> made = resampled(path, pacing, salt);
              if (!made) {
                run.warn({place, "an outline is left with too few control points, and is dropped; ask for more"});
              }
              return made;
            }));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "resample",
    .family = "Curves",
    .summary = "Gives curves evenly spaced control points, joined by straight lines.",
    .pins = {kCurves, kSpacing, kCount, kBetween, kResult},
    .example = R"(curves = "@road"
spacing = 10)",
    .prepare = prepare,
};

}  // namespace croft::nodes::resample
