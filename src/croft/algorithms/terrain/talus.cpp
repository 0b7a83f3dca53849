#include "croft/algorithms/terrain/talus.hpp"

#include "croft/algorithms/terrain/rows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/terrain/talus.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

// What passes from each cell to the one `ahead` of it.
void debris_flux_kernel(const Land& land, const TalusOptions& options, std::ptrdiff_t first, std::ptrdiff_t ahead,
                        std::ptrdiff_t aside, std::span<float> out) {
  const Floats d;
  const float* heights = cells_of(land.heights) + first;
  const float* loose = cells_of(land.loose) + first;
  const float* softness = cells_of(land.softness) + first;
  const FloatLanes rest = floats(options.slope * static_cast<float>(land.heights.window().spacing));
  const FloatLanes creep = floats(options.creep);
  const FloatLanes weathering = floats(options.weathering);
  for_each_vector(d, out.size(), [&](auto step) HWY_ATTR {
    const auto height = [&](std::ptrdiff_t offset) HWY_ATTR { return step.load(d, heights + offset); };
    const FloatLanes drop = height(0) - height(ahead);
    const FloatLanes across =
        ((height(aside) - height(-aside)) + (height(ahead + aside) - height(ahead - aside))) * floats(0.25F);
    const FloatLanes steepest = hn::Sqrt(drop * drop + across * across);
    const FloatLanes held = hn::IfThenElse(steepest > rest, rest / steepest, floats(1));
    const FloatLanes excess = floats(1) - held;
    const FloatLanes crumbling = hn::ZeroIfNegative(floats(1) - held * floats(kRockStands));
    const auto of_higher = [&](const float* values) HWY_ATTR {
      return hn::IfThenElse(drop > floats(0), step.load(d, values), step.load(d, values + ahead));
    };
    // With four neighbours, more than a quarter would overshoot.
    const FloatLanes most = hn::Abs(drop) * floats(0.22F);
    const FloatLanes wanted = most * hn::IfThenElse(excess > creep, excess, creep);
    const FloatLanes free = of_higher(loose) * floats(0.25F) + most * crumbling * weathering * of_higher(softness);
    step.store(d, hn::CopySign(hn::IfThenElse(wanted < free, wanted, free), drop), out.data());
  });
}

void debris_sum_kernel(const float* east, const float* south, const float* north, std::span<float> heights,
                       float* loose) {
  const Floats d;
  for_each_vector(d, heights.size(), [&](auto step) HWY_ATTR {
    const FloatLanes gain = (step.load(d, east - 1) - step.load(d, east)) + (step.load(d, south) - step.load(d, north));
    const FloatLanes depth = step.load(d, loose) + gain;
    step.store(d, step.load(d, heights.data()) + gain, heights.data());
    step.store(d, hn::IfThenElseZero(depth > floats(0), depth), loose);
  });
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(debris_flux_kernel);
HWY_EXPORT(debris_sum_kernel);

void slide(Land& land, const TalusOptions& options) {
  const Window window = land.heights.window();
  const Window inner = window.grown(-1);
  if (inner.empty()) {
    return;
  }
  const std::ptrdiff_t up = window.width();
  const auto count = static_cast<std::size_t>(inner.width());
  const auto flux = HWY_DYNAMIC_DISPATCH(debris_flux_kernel);
  Raster east(window);
  Raster north(window);
  parallel_rows({window.spacing, window.west, window.south, window.east, inner.north}, [&](std::int64_t j) {
    const std::ptrdiff_t first = (j - window.south) * up;
    flux(land, options, first + 1, up, 1, north.row(j).subspan(1, count));
    if (j > window.south) {
      flux(land, options, first, 1, up, east.row(j).first(count + 1));
    }
  });
  parallel_rows(inner, [&](std::int64_t j) {
    HWY_DYNAMIC_DISPATCH(debris_sum_kernel)
    (&east.row(j)[1], &north.row(j - 1)[1], &north.row(j)[1], land.heights.row(j).subspan(1, count),
     &land.loose.row(j)[1]);
  });
}

}  // namespace croft
#endif
