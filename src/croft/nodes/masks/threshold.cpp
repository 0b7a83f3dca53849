#include "croft/algorithms/raster/tones.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::threshold {
namespace {

constexpr Input<Raster> kInput{"input", "Heights, slopes, noise or any raster.", {.items = Items::each}};
constexpr Param<double> kAbove{"above", "The least value that passes.", {.otherwise = "0.5, unless `below` is given"}};
constexpr Param<double> kBelow{"below", "Only values less than this pass.", {.otherwise = "no limit"}};
constexpr Param<double> kSoftness{"softness",
                                  "The range of values over which each edge fades. The level is in its middle.",
                                  {.initial = 0, .min = 0}};
constexpr Output<Raster> kMask{"mask", "1 where the value passes, and 0 where it does not."};

Evaluate prepare(Setup& setup) {
  ValueBand band{.softness = setup[kSoftness]};
  if (setup.given(kBelow)) {
    band.below = setup[kBelow];
  }
  if (setup.given(kAbove) || !band.below) {
    band.above = setup.value_or(kAbove, 0.5);
  }
  if (band.above && band.below && *band.above > *band.below) {
    setup.fail(kBelow, R"("below" is less than "above", so nothing passes; swap them)");
  }
  return [band](Run& run) { run.set(kMask, within_band(run[kInput], band)); };
}

}  // namespace

extern const NodeType kType{
    .name = "threshold",
    .family = "Masks",
    .summary = "A mask of where a raster is above a level, below it, or in a band: of heights or slopes, for example.",
    .pins = {kInput, kAbove, kBelow, kSoftness, kMask},
    .example = R"(input = "@ground"
above = 8
below = 15
softness = 2)",
    .prepare = prepare,
};

}  // namespace croft::nodes::threshold
