#include "croft/algorithms/raster/blur.hpp"

#include "croft/nodes/mask_reach.hpp"

namespace croft::nodes::blur {
namespace {

using namespace mask_reach;

constexpr Param<Metres> kSigma{"sigma",
                               "The deviation. A hard edge comes to fade over about twice this on each side.",
                               {.min = 0, .max = 1e6, .unit = "m"}};

Evaluate prepare(Setup& setup) {
  const GaussianBlur blur(in_samples(setup, kSigma, 5));
  setup.reach(kMask, static_cast<double>(blur.reach()) * setup[kMask].spacing);
  return [blur](Run& run) { run.set(kResult, blur.apply(run[kMask], run.window())); };
}

}  // namespace

extern const NodeType kType{
    .name = "blur",
    .family = "Masks",
    .summary = "A Gaussian blur, which softens a mask or smooths a terrain.",
    .reach = "about 5 times `sigma`",
    .pins = {kMask, kSigma, kResult},
    .example = R"(mask = "@patches > 0.5"
sigma = 6)",
    .prepare = prepare,
};

}  // namespace croft::nodes::blur
