#include <algorithm>

#include "croft/algorithms/raster/sampling.hpp"
#include "croft/algorithms/raster/tones.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::blend {
namespace {

constexpr std::array<std::string_view, 9> kModes{"mix",     "add", "subtract", "multiply",  "screen",
                                                 "overlay", "min", "max",      "difference"};

constexpr Input<Raster> kBase{"base", "What lies below.", {.items = Items::each}};
constexpr Input<Raster> kOver{"over", "What is laid over it."};
constexpr Input<Raster> kMask{"mask", "How much of the blend shows, from 0 to 1.", {.otherwise = "all of it"}};
constexpr Choice<BlendMode> kMode{"mode", "How the two are combined. `mix` takes `over`.", kModes};
constexpr Param<double> kOpacity{"opacity", "Multiplies the mask.", {.initial = 1, .min = 0, .max = 1}};
constexpr Param<bool> kClamp{"clamp", "Keeps the result from 0 to 1.", {.initial = 0}};
constexpr Output<Raster> kResult{"result", "The blend, as fine as the finest input."};

Evaluate prepare(Setup& setup) {
  setup[kResult].spacing =
      std::min({setup[kBase].spacing, setup[kOver].spacing, setup.given(kMask) ? setup[kMask].spacing : kInfinity});
  return [blending = Blending{setup[kMode], setup[kOpacity], setup[kClamp]}](Run& run) {
    const Window window = run.window();
    const auto* given = run.find<Raster>(kMask);
    const Raster mask = given != nullptr ? sample_on(*given, window) : Raster();
    run.set(kResult, blended(sample_on(run[kBase], window), sample_on(run[kOver], window),
                             given != nullptr ? &mask : nullptr, blending));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "blend",
    .family = "Masks",
    .summary = "Lays one mask or terrain over another, as a paint program does its layers.",
    .pins = {kBase, kOver, kMask, kMode, kOpacity, kClamp, kResult},
    .example = R"(base = "@patches"
over = "@ground > 15"
mode = "subtract"
opacity = 0.8
clamp = true)",
    .prepare = prepare,
};

}  // namespace croft::nodes::blend
