#include <fmt/core.h>

#include "croft/algorithms/ways/mask_curves.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::trace {
namespace {

enum class Line { outline, center };
constexpr std::array<std::string_view, 2> kLineNames{"outline", "center"};

constexpr Input<Raster> kMask{"mask", "What to trace.", {.items = Items::each}};
constexpr Choice<Line> kLine{
    "line", "Closed curves round it, with holes; or curves along its middle, as wide as it is.", kLineNames};
constexpr Param<double> kThreshold{"threshold", "What is at least this is inside.", {.initial = 0.5}};
constexpr Param<Metres> kSmoothing{
    "smoothing",
    "Irons out wobbles, over this distance either way.",
    {.min = 0, .max = 1000, .unit = "m", .otherwise = "4 samples for an outline, and 8 for a center line"}};
constexpr Param<Metres> kTolerance{"tolerance",
                                   "How far a curve may stray from the smoothed line, to save control points.",
                                   {.min = 0.001, .max = 1000, .unit = "m", .otherwise = "a third of a sample"}};
constexpr Param<Metres> kMinLength{"min_length",
                                   "Shorter curves and holes are left out, as are side branches that stick out by less "
                                   "than half of this.",
                                   {.min = 0, .max = 1e6, .unit = "m", .otherwise = "8 samples"}};
constexpr Param<Region> kArea{
    "area", "Where to look.", {.min = -1e8, .max = 1e8, .unit = "m", .otherwise = "the world's bounds"}};
constexpr Output<Curves> kCurves{"curves", "Smooth curves, at height 0."};

constexpr double kMostSamples = 7e7;

Evaluate prepare(Setup& setup) {
  const Metres spacing = setup[kMask].spacing;
  const Region area = setup.area(kArea);
  if (const double samples = area.grown(spacing).area() / (spacing * spacing); samples > kMostSamples) {
    setup.fail(kArea, fmt::format(R"(this would trace {:.0f} samples, and the most is {:.0f}; give a smaller "area")",
                                  samples, kMostSamples));
  }
  const bool outlines = setup[kLine] == Line::outline;
  const MaskTracing tracing{.threshold = setup[kThreshold],
                            .smoothing = setup.value_or(kSmoothing, (outlines ? 4 : 8) * spacing),
                            .tolerance = setup.value_or(kTolerance, spacing / 3),
                            .min_length = setup.value_or(kMinLength, 8 * spacing),
                            .salt = setup.salt()};
  return [=](Run& run) {
    const auto mask = run.survey().read<Raster>(kMask, Window::around(area, spacing).region());
    run.set(kCurves, outlines ? mask_outlines(mask, tracing) : mask_center_lines(mask, tracing));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "trace",
    .family = "Curves",
    .summary = "Makes curves of a mask's outline, or of its center line.",
    .reach = "its whole `area`",
    .pins = {kMask, kLine, kThreshold, kSmoothing, kTolerance, kMinLength, kArea, kCurves},
    .example = R"(mask = "@patches"
line = "center")",
    .prepare = prepare,
};

}  // namespace croft::nodes::trace
