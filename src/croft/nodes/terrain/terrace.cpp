#include <cmath>

#include "croft/algorithms/raster/sampling.hpp"
#include "croft/algorithms/terrain/rows.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::terrace {
namespace {

constexpr Input<Raster> kTerrain{"terrain", "The heights.", {.items = Items::each}};
constexpr Input<Raster> kOffset{"offset",
                                "Metres by which the treads are raised. Noise or a ramp here tilts them like strata.",
                                {.otherwise = "0"}};
constexpr Input<Raster> kMask{"mask", "How much of the effect each place gets, from 0 to 1.", {.otherwise = "1"}};
constexpr Param<Metres> kStep{
    "step", "The height from one tread to the next.", {.initial = 10, .min = 1e-3, .max = 1e5, .unit = "m"}};
constexpr Param<double> kTread{
    "tread", "The share of a slope that becomes level. 0 changes nothing.", {.initial = 0.6, .min = 0, .max = 1}};
constexpr Output<Raster> kHeight{"height",
                                 "The terraced heights. Treads lie at whole multiples of `step`, plus `offset`."};
constexpr Output<Raster> kRisers{"risers", "0 on the treads, and up to 1 halfway between them."};

// Treads narrower than this share meet their risers at more and more of an angle, so that with none nothing changes.
constexpr double kFullyRounded = 0.25;

Evaluate prepare(Setup& setup) {
  return [step = setup[kStep], tread = setup[kTread]](Run& run) {
    const Window window = run.window();
    const auto optional = [&](const Pin& pin) {
      const auto* given = run.find<Raster>(pin);
      return given != nullptr ? std::optional(sample_on(*given, window)) : std::nullopt;
    };
    const std::optional<Raster> offsets = optional(kOffset);
    const std::optional<Raster> mask = optional(kMask);
    const double rounding = std::min(1.0, tread / kFullyRounded);
    const double steepening = 1 / std::max(1 - tread, 1e-9);
    Raster risers(window);
    run.set(kHeight, parallel_raster(window, [&, heights = run[kTerrain]](std::int64_t i, std::int64_t j) {
              const double level = (double{heights.at(i, j)} - (offsets ? offsets->at(i, j) : 0)) / step;
              const double part = level - std::floor(level);
              const double t = std::clamp(0.5 + (part - 0.5) * steepening, 0.0, 1.0);
              const double climbed = t + rounding * (t * t * (3 - 2 * t) - t);
              const double weight = mask ? std::clamp(mask->at(i, j), 0.0F, 1.0F) : 1;
              risers.row(j)[i - window.west] = static_cast<float>(weight * 4 * t * (1 - t));
              return static_cast<float>(heights.at(i, j) + weight * step * (climbed - part)) + 0.0F;
            }));
    run.set(kRisers, risers);
  };
}

}  // namespace

extern const NodeType kType{
    .name = "terrace",
    .family = "Terrain shaping",
    .summary = "Cuts slopes into level treads and steep risers.",
    .pins = {kTerrain, kOffset, kMask, kStep, kTread, kHeight, kRisers},
    .example = R"(terrain = "@ground"
step = 4
offset = "3 * @patches"
mask = "@patches")",
    .prepare = prepare,
};

}  // namespace croft::nodes::terrace
