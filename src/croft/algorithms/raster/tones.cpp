#include "croft/algorithms/raster/tones.hpp"

#include <limits>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/raster/tones.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/lanes-inl.hpp"
#include "croft/core/maths-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

using wide::all;

HWY_INLINE DoubleLanes within_unit(DoubleLanes value) { return hn::Min(hn::Max(value, all(0)), all(1)); }

// Exact at both ends.
HWY_INLINE DoubleLanes share_between(DoubleLanes from, DoubleLanes to, DoubleLanes share) {
  return from * (all(1) - share) + to * share;
}

// `tone(read)` gives the samples, where `read(raster)` gives that raster's.
template <class Tone>
HWY_INLINE Raster toned(const Window& window, const Tone& tone) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  const hn::Rebind<float, Doubles> narrow;
  Raster result(window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for_each_vector(Doubles(), window.width(), [&](auto step) HWY_ATTR {
      const DoubleLanes value = tone([&](const Raster& raster) HWY_ATTR {
        return hn::PromoteTo(Doubles(), step.load(narrow, raster.row(j).data()));
      });
      // Adding 0 turns -0 into 0.
      const auto sample =
          hn::DemoteTo(narrow, hn::Min(hn::Max(value, all(-kLargest)), all(kLargest))) + hn::Zero(narrow);
      step.store(narrow, sample, result.row(j).data());
    });
  }
  return result;
}

HWY_INLINE DoubleLanes in_mode(BlendMode mode, DoubleLanes base, DoubleLanes over) {
  switch (mode) {
    case BlendMode::mix:
      break;
    case BlendMode::add:
      return base + over;
    case BlendMode::subtract:
      return base - over;
    case BlendMode::multiply:
      return base * over;
    case BlendMode::screen:
      return base + over * (all(1) - base);
    case BlendMode::overlay:
      return hn::IfThenElse(base < all(0.5), all(2) * base * over, all(1) - all(2) * (all(1) - base) * (all(1) - over));
    case BlendMode::min:
      return hn::Min(base, over);
    case BlendMode::max:
      return hn::Max(base, over);
    case BlendMode::difference:
      return hn::Abs(base - over);
  }
  return over;
}

Raster blend_kernel(const Raster& base, const Raster& over, const Raster* mask, Blending blending) {
  return toned(base.window(), [&](const auto& read) HWY_ATTR {
    const DoubleLanes under = read(base);
    const DoubleLanes share = all(blending.opacity) * (mask != nullptr ? within_unit(read(*mask)) : all(1));
    const DoubleLanes value = share_between(under, in_mode(blending.mode, under, read(over)), share);
    return blending.clamp ? within_unit(value) : value;
  });
}

Raster levels_kernel(const Raster& raster, Levels levels) {
  return toned(raster.window(), [&](const auto& read) HWY_ATTR {
    DoubleLanes share = (read(raster) - all(levels.from.x)) / all(levels.from.y - levels.from.x);
    share = levels.clamp ? within_unit(share) : share;
    if (levels.gamma != 1) {
      const auto is_between = hn::And(share > all(0), share < all(1));
      share = hn::IfThenElse(is_between, pow_lanes(within_unit(share), all(1 / levels.gamma)), share);
    }
    return share_between(all(levels.to.x), all(levels.to.y), share);
  });
}

Raster band_kernel(const Raster& raster, const ValueBand& band) {
  // As floats, since a sample that is written 0.7 is a little less than the double 0.7.
  const auto above = static_cast<float>(band.above.value_or(0));
  const auto below = static_cast<float>(band.below.value_or(0));
  const double softness = band.softness;
  return toned(raster.window(), [&](const auto& read) HWY_ATTR {
    const DoubleLanes value = read(raster);
    const auto rise = [&](double level) HWY_ATTR {
      if (softness == 0) {
        return hn::IfThenZeroElse(value < all(level), all(1));
      }
      const DoubleLanes t = within_unit((value - all(level)) / all(softness) + all(0.5));
      return t * t * (all(3) - all(2) * t);
    };
    return within_unit((band.above ? rise(above) : all(1)) - (band.below ? rise(below) : all(0)));
  });
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(blend_kernel);
HWY_EXPORT(levels_kernel);
HWY_EXPORT(band_kernel);

Raster blended(const Raster& base, const Raster& over, const Raster* mask, const Blending& blending) {
  return HWY_DYNAMIC_DISPATCH(blend_kernel)(base, over, mask, blending);
}

Raster leveled(const Raster& raster, const Levels& levels) {
  return HWY_DYNAMIC_DISPATCH(levels_kernel)(raster, levels);
}

Raster within_band(const Raster& raster, const ValueBand& band) {
  return HWY_DYNAMIC_DISPATCH(band_kernel)(raster, band);
}

}  // namespace croft
#endif
