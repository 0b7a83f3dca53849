#include "croft/algorithms/raster/column_spread.hpp"

#include <algorithm>

#include "croft/core/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/raster/column_spread.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

void sweep_counts_kernel(std::int16_t* row, std::ptrdiff_t onward, std::int64_t rows, std::int64_t width) {
  constexpr hn::CappedTag<std::int16_t, Counts::kSlack> kShorts;
  for (; rows > 1; --rows, row += onward) {
    for (std::int64_t at = 0; at < width; at += hn::MaxLanes(kShorts)) {
      const auto carried = hn::Sub(hn::LoadU(kShorts, row + at), hn::Set(kShorts, 1));
      hn::StoreU(hn::Max(carried, hn::LoadU(kShorts, row + onward + at)), kShorts, row + onward + at);
    }
  }
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(sweep_counts_kernel);

void Counts::spread_along_columns(const Window& wanted) {
  // Wide enough for the processor to read ahead along each row. Strips start at whole vectors, so no two share one.
  constexpr std::int64_t kStrip = 20 * kSlack;
  const std::int64_t west = (wanted.west - window_.west) / kSlack * kSlack;
  const std::int64_t east = wanted.east - window_.west;
  const auto spread = [&](std::size_t strip) {
    const auto sweep = HWY_DYNAMIC_DISPATCH(sweep_counts_kernel);
    const std::int64_t first = west + static_cast<std::int64_t>(strip) * kStrip;
    const std::int64_t width = std::min(kStrip, east - first);
    sweep(row(window_.south) + first, stride_, wanted.north - window_.south, width);
    sweep(row(window_.north - 1) + first, -stride_, window_.north - wanted.south, width);
  };
  east - west <= kStrip ? spread(0) : parallel_for((east - west + kStrip - 1) / kStrip, spread);
}

}  // namespace croft
#endif
