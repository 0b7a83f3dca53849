#include "croft/nodes/mask_reach.hpp"

#include <fmt/core.h>

#include <vector>

#include "croft/core/spelling.hpp"

namespace croft::nodes::mask_reach {

double in_samples(const Setup& setup, const Param<Metres>& length, double times) {
  const Metres spacing = setup[kMask].spacing;
  if (const Metres most = kWidestDisc * spacing / times; setup[length] > most) {
    setup.fail(length,
               fmt::format("{} is {:g} m, and at a spacing of {:g} m the most is {:g} m; lower it, or raise the "
                           "world's spacing",
                           in_quotes(length.name), setup[length], spacing, most));
  }
  return setup[length] / spacing;
}

Evaluate prepare_extremes(Setup& setup, std::initializer_list<Extreme> extremes) {
  const DiscFilter filter{Disc(in_samples(setup, kRadius, static_cast<double>(extremes.size())))};
  const std::int64_t reach = filter.reach() * std::ssize(extremes);
  setup.reach(kMask, static_cast<double>(reach) * setup[kMask].spacing);
  return [filter, reach, steps = std::vector(extremes)](Run& run) {
    Raster mask = run[kMask];
    Window window = run.window().grown(reach);
    for (const Extreme extreme : steps) {
      window = window.grown(-filter.reach());
      mask = filter.apply(extreme, mask, window);
    }
    run.set(kResult, std::move(mask));
  };
}

}  // namespace croft::nodes::mask_reach
