#include "croft/algorithms/ways/bed_field.hpp"

#include <algorithm>
#include <tuple>

#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/curves/stations.hpp"
#include "croft/core/maths.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/ways/bed_field.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/float_lanes-inl.hpp"

#ifndef CROFT_BED_PIECE
#define CROFT_BED_PIECE
namespace croft {
namespace {

// A short, straight part of a bed. Places are counted from the sample (i, j) beside it, so no tile's corner shows.
struct BedPiece {
  std::int64_t i = 0, j = 0;
  float x = 0, y = 0, z = 0;
  float heading_x = 0, heading_y = 0, half_length = 0;
  float rise_x = 0, rise_y = 0;
  // The lesser of its two widths, and what the other has more, on the side `wide_side`.
  float narrow = 0, extra = 0, wide_side = 1;
  float shoulder = 0, bank = 0;
};

// In samples.
constexpr double kLongestPiece = 2;
// The floats in the widest vector of any instruction set.
constexpr std::size_t kSpareLanes = 64;

}  // namespace
}  // namespace croft
#endif

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

// Out of its reach a piece changes no sum, so a row may run on to the end of a vector.
void add_piece_kernel(const BedPiece& piece, const Window& part, const Window& whole, BedField::Sums& sums) {
  const Floats d;
  static_assert(hn::MaxLanes(Floats()) <= kSpareLanes);
  const auto spacing = static_cast<float>(whole.spacing);
  const FloatLanes zero = floats(0);
  const FloatLanes one = floats(1);
  const FloatLanes tiny = floats(1e-4F);
  // Weights are soft over a piece's length along the curve, and over a sample at its edges.
  const FloatLanes soft_along = floats(static_cast<float>(kLongestPiece * kLongestPiece) * spacing * spacing);
  const FloatLanes soft_edge = floats(spacing * spacing);
  for (std::int64_t j = part.south; j < part.north; ++j) {
    const FloatLanes y = floats(static_cast<float>(j - piece.j) * spacing - piece.y);
    for (std::int64_t i = part.west; i < part.east; i += static_cast<std::int64_t>(hn::Lanes(d))) {
      const FloatLanes x = hn::Iota(d, static_cast<float>(i - piece.i)) * floats(spacing) - floats(piece.x);
      const FloatLanes along = hn::Abs(x * floats(piece.heading_x) + y * floats(piece.heading_y));
      const FloatLanes left = y * floats(piece.heading_x) - x * floats(piece.heading_y);
      const FloatLanes past = hn::Max(along - floats(piece.half_length), zero);
      const FloatLanes distance = hn::Sqrt(past * past + left * left);
      FloatLanes width = floats(piece.narrow);
      if (piece.extra > 0) {
        // Full within 45° of straight across, and then narrowing round the piece's ends.
        const FloatLanes share = left * floats(1.42F * piece.wide_side) / (distance + tiny);
        width = width + floats(piece.extra) * hn::Min(hn::Max(share, zero), one);
      }
      // From the wide side, the narrow side's edge may be the nearer.
      const FloatLanes edge = hn::Max(distance - width, floats(-piece.narrow) - left * floats(piece.wide_side));
      const FloatLanes outside = edge - floats(piece.shoulder);
      const FloatLanes beyond = hn::Max(outside, zero);
      const FloatLanes far = beyond * floats(1 / piece.bank);
      const FloatLanes fade = hn::Max(one - far * far, zero);
      // Twice the depth inside the shoulder, made smooth and never 0. So where beds overlap, one takes over gradually.
      const FloatLanes either = hn::Abs(outside) + hn::Sqrt(outside * outside + soft_edge);
      const FloatLanes hold = fade * hn::IfThenElse(outside < zero, either, soft_edge / either);
      const FloatLanes weight =
          hold * hold * floats(piece.half_length) / (soft_along + along * along + beyond * beyond);
      const FloatLanes per_width = one / (width + tiny);

      const std::size_t at = (j - whole.south) * sums.stride + (i - whole.west);
      const auto add = [&](std::vector<float>& sum, FloatLanes value)
                           HWY_ATTR { hn::StoreU(hn::LoadU(d, &sum[at]) + value, d, &sum[at]); };
      const auto lower = [&](std::vector<float>& least, FloatLanes value) HWY_ATTR {
        const FloatLanes before = hn::LoadU(d, &least[at]);
        hn::StoreU(hn::IfThenElse(hn::And(value<before, fade> zero), value, before), d, &least[at]);
      };
      add(sums.weight, weight);
      add(sums.height, weight * (floats(piece.z) + x * floats(piece.rise_x) + y * floats(piece.rise_y)));
      add(sums.beyond, weight * beyond);
      add(sums.side, weight * hn::Min(hn::Max(left * per_width, floats(-1)), one));
      lower(sums.edge, edge);
      lower(sums.across, distance * per_width);
    }
  }
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(add_piece_kernel);

namespace {

Vec2 heading_along(const Path& path, std::size_t segment) {
  return unit_or_zero((path.vertices[path.after(segment)].position - path.vertices[segment].position).plan());
}

}  // namespace

Vec2 bed_gradient(const Path& path, std::size_t segment, double fraction) {
  constexpr double kSteepestRoll = 60;
  const Vec3 way = path.vertices[path.after(segment)].position - path.vertices[segment].position;
  const Vec2 heading = heading_along(path, segment);
  const double roll = std::clamp(vertex_at(path, {segment, fraction}).roll, -kSteepestRoll, kSteepestRoll);
  const double slope = std::clamp(way.z / std::max(length(way.plan()), kSamePlace), -1.0, 1.0);
  return heading * slope + left_of(heading) * (roll == 0 ? 0 : maths::tan(roll / kDegreesPerRadian));
}

BedField::BedField(const CurveIndex& curves, const Window& window, const Extent& extent)
    : window_(window), extent_(extent) {
  std::vector<CurveIndex::Segment> near =
      curves.segments_near(window.region().grown(extent.shoulder + extent.bank + window.spacing));
  // Sums round by their order.
  std::ranges::sort(near, {}, [&](const CurveIndex::Segment& one) {
    return std::tuple(curves.curves().rows.ids[one.curve], one.path, one.segment, one.curve);
  });
  for (const CurveIndex::Segment& one : near) {
    add_segment(curves.curves()[one.curve].paths[one.path], one.segment);
  }
}

void BedField::add_segment(const Path& path, std::size_t segment) {
  const PathVertex& from = path.vertices[segment];
  const PathVertex& to = path.vertices[path.after(segment)];
  const Metres run = length((to.position - from.position).plan());
  if (run < kSamePlace) {
    return;
  }
  const Metres spacing = window_.spacing;
  const Vec2 heading = heading_along(path, segment);
  const double count = std::ceil(run / (kLongestPiece * spacing));
  const Metres reach = extent_.shoulder + extent_.bank + kLongestPiece * spacing;
  // Of a long segment, only the pieces that may reach the window.
  const Region region = window_.region();
  const Metres middle = dot(region.center() - from.position.plan(), heading);
  const Metres around = region.width() + region.height() + reach +
                        std::max({from.left_width, from.right_width, to.left_width, to.right_width});
  const auto piece_at = [&](Metres along) { return std::llround(std::clamp(along / run, 0.0, 1.0) * count); };
  for (auto index = piece_at(middle - around); index < piece_at(middle + around); ++index) {
    const double fraction = (static_cast<double>(index) + 0.5) / count;
    const PathVertex here = vertex_at(path, {segment, fraction});
    const Vec2 place = here.position.plan();
    const Region reached = region_around(place, place).grown(reach + std::max(here.left_width, here.right_width));
    const Window part = overlap(window_, Window::within(reached, spacing));
    if (part.empty()) {
      continue;
    }
    if (empty()) {
      sums_.stride = window_.width() + kSpareLanes;
      sums_.weight.resize(sums_.stride * window_.height());
      sums_.height = sums_.beyond = sums_.side = sums_.weight;
      sums_.across.resize(sums_.weight.size(), 1);
      sums_.edge.resize(sums_.weight.size(), std::numeric_limits<float>::max());
    }
    const Vec2 rise = bed_gradient(path, segment, fraction);
    const std::int64_t i = square_index(place.x, spacing);
    const std::int64_t j = square_index(place.y, spacing);
    const auto f = [](double value) { return static_cast<float>(value); };
    const BedPiece piece{.i = i,
                         .j = j,
                         .x = f(place.x - window_.place(i)),
                         .y = f(place.y - window_.place(j)),
                         .z = f(here.position.z),
                         .heading_x = f(heading.x),
                         .heading_y = f(heading.y),
                         .half_length = f(run / count / 2),
                         .rise_x = f(rise.x),
                         .rise_y = f(rise.y),
                         .narrow = f(std::min(here.left_width, here.right_width)),
                         .extra = f(std::abs(here.left_width - here.right_width)),
                         .wide_side = here.left_width > here.right_width ? 1.0F : -1.0F,
                         .shoulder = f(extent_.shoulder),
                         .bank = f(extent_.bank)};
    HWY_DYNAMIC_DISPATCH(add_piece_kernel)(piece, part, window_, sums_);
  }
}

std::optional<BedField::Sample> BedField::at(std::int64_t i, std::int64_t j) const {
  const std::size_t at = (j - window_.south) * sums_.stride + (i - window_.west);
  if (sums_.weight[at] <= 0) {
    return std::nullopt;
  }
  const double per_weight = 1.0 / sums_.weight[at];
  const Metres edge = sums_.edge[at];
  const double across = sums_.across[at];
  // The mean is a little over the true distance, and on a shoulder it must be just 0.
  const Metres beyond = std::min(sums_.beyond[at] * per_weight, 3 * std::max(edge - extent_.shoulder, 0.0));
  const double side = std::clamp(1.25 * sums_.side[at] * per_weight / std::max(across, 1e-6), -1.0, 1.0);
  return Sample{sums_.height[at] * per_weight, edge, beyond, across, side};
}

}  // namespace croft
#endif
