#include "croft/algorithms/terrain/relief.hpp"

#include "croft/algorithms/terrain/pyramid.hpp"
#include "croft/algorithms/terrain/rows.hpp"
#include "croft/core/maths.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/terrain/relief.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/lanes-inl.hpp"
#include "croft/core/maths-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

// Calls `use(step, east, north)` with the fall of the ground for each metre.
template <class Use>
HWY_INLINE void with_falls(const Raster& around, std::int64_t j, const Use& use) {
  const Doubles d;
  const hn::Rebind<float, Doubles> narrow;
  const float* heights = around.row(j).data() + 1;
  const DoubleLanes per_metre = hn::Set(d, 0.5 / around.window().spacing);
  for_each_vector(d, around.row(j).size() - 2, [&](auto step) HWY_ATTR {
    const auto fall = [&](std::ptrdiff_t apart) HWY_ATTR {
      return (hn::PromoteTo(d, step.load(narrow, heights - apart)) -
              hn::PromoteTo(d, step.load(narrow, heights + apart))) *
             per_metre;
    };
    use(step, fall(1), fall(around.stride()));
  });
}

void normal_row_kernel(const Raster& around, std::int64_t j, std::array<Raster, 3>& out) {
  const hn::Rebind<float, Doubles> narrow;
  with_falls(around, j, [&](auto step, DoubleLanes east, DoubleLanes north) HWY_ATTR {
    const DoubleLanes one = hn::Set(Doubles(), 1);
    const DoubleLanes up = one / hn::Sqrt(one + east * east + north * north);
    step.store(narrow, hn::DemoteTo(narrow, east * up) + hn::Zero(narrow), out[0].row(j).data());
    step.store(narrow, hn::DemoteTo(narrow, north * up) + hn::Zero(narrow), out[1].row(j).data());
    step.store(narrow, hn::DemoteTo(narrow, up), out[2].row(j).data());
  });
}

void aspect_row_kernel(const Raster& around, std::int64_t j, Raster& out) {
  const Doubles d;
  const hn::Rebind<float, Doubles> narrow;
  with_falls(around, j, [&](auto step, DoubleLanes east, DoubleLanes north) HWY_ATTR {
    const DoubleLanes turn = atan2_lanes(east, north) * hn::Set(d, kDegreesPerRadian);
    const auto degrees = hn::DemoteTo(narrow, turn + hn::IfThenElseZero(turn < hn::Zero(d), hn::Set(d, 360)));
    step.store(narrow, hn::IfThenElseZero(degrees < hn::Set(narrow, 360), degrees), out.row(j).data());
  });
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {
namespace {

HWY_EXPORT(normal_row_kernel);
HWY_EXPORT(aspect_row_kernel);

// The nine-point stencil, which favours no direction.
Raster bulge_of(const Raster& heights) {
  const Metres spacing = heights.window().spacing;
  return parallel_raster(heights.window().grown(-1), [&](std::int64_t i, std::int64_t j) {
    const auto over = [&](int east, int north) {
      return 2.0 * heights.at(i, j) - heights.at(i + east, j + north) - heights.at(i - east, j - north);
    };
    return static_cast<float>((4 * (over(1, 0) + over(0, 1)) + over(1, 1) + over(1, -1)) / (12 * spacing * spacing));
  });
}

// The first lattice at least as wide as the scale.
Metres spacing_for(Metres scale, Metres spacing) { return spacing < scale ? spacing_for(scale, 2 * spacing) : spacing; }

}  // namespace

std::array<Raster, 3> normals_of(const Raster& heights, const Window& window) {
  const Raster around = heights.cropped(window.grown(1));
  std::array normals{Raster(window), Raster(window), Raster(window)};
  for (std::int64_t j = window.south; j < window.north; ++j) {
    HWY_DYNAMIC_DISPATCH(normal_row_kernel)(around, j, normals);
  }
  return normals;
}

Raster aspect_of(const Raster& heights, const Window& window) {
  const Raster around = heights.cropped(window.grown(1));
  Raster aspects(window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    HWY_DYNAMIC_DISPATCH(aspect_row_kernel)(around, j, aspects);
  }
  return aspects;
}

// Two samples for the spline, one for the stencil, and less than one for all the halving.
Metres curvature_reach(Metres scale, Metres spacing) {
  return scale > spacing ? 4 * spacing_for(scale, spacing) : spacing;
}

Raster curvature_of(const Raster& heights, const Window& window, Metres scale) {
  const Metres widest = spacing_for(scale, window.spacing);
  Raster finer = heights;
  while (2 * finer.window().spacing < widest) {
    finer = halved(finer);
  }
  // The scale lies between two lattices.
  const Raster fine = refined(bulge_of(finer), window);
  const Raster coarse = widest > window.spacing ? refined(bulge_of(halved(finer)), window) : fine;
  const auto share = static_cast<float>(2 * scale / widest - 1);
  return parallel_raster(window, [&](std::int64_t i, std::int64_t j) {
    return fine.at(i, j) + share * (coarse.at(i, j) - fine.at(i, j)) + 0.0F;
  });
}

}  // namespace croft
#endif
