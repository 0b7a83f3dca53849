#include "croft/algorithms/raster/tones.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::levels {
namespace {

constexpr Input<Raster> kInput{"input", "Any raster.", {.items = Items::each}};
constexpr Param<Vec2> kFrom{"from", "Two values of the input.", {.initial = {0, 1}}};
constexpr Param<Vec2> kTo{"to", "What they become. [1, 0] inverts a mask.", {.initial = {0, 1}}};
constexpr Param<double> kGamma{"gamma",
                               "Above 1, what lies between them moves towards the second; below 1, towards the first.",
                               {.initial = 1, .min = 0.01, .max = 100}};
constexpr Param<bool> kClamp{"clamp", "Keeps the result within `to`.", {.initial = 1}};
constexpr Output<Raster> kResult{"result", "The new values."};

Evaluate prepare(Setup& setup) {
  // As the samples are, so that one which is written 0.7 lies exactly at that end.
  const Vec2 from{static_cast<float>(setup[kFrom].x), static_cast<float>(setup[kFrom].y)};
  if (from.x == from.y) {
    setup.fail(kFrom, R"(the two values of "from" are the same; for a hard step use a `threshold` node)");
  }
  return [levels = Levels{from, setup[kTo], setup[kGamma], setup[kClamp]}](Run& run) {
    run.set(kResult, leveled(run[kInput], levels));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "levels",
    .family = "Masks",
    .summary = "Stretches one range of values to another: contrast, brightness and inversion.",
    .pins = {kInput, kFrom, kTo, kGamma, kClamp, kResult},
    .example = R"(input = "@patches"
from = [0.3, 0.7]
gamma = 1.5)",
    .prepare = prepare,
};

}  // namespace croft::nodes::levels
