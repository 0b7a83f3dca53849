#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/algorithms/raster/footprint.hpp"
#include "croft/algorithms/raster/footprint_stamp.hpp"
#include "croft/algorithms/raster/soft_stamps.hpp"

namespace croft {
namespace {

// The shadows of a box's three half-sides.
using Arms = std::array<Vec2, 3>;

Region box_about(Vec2 middle, Vec2 half, Metres more) {
  return {middle.x - half.x - more, middle.y - half.y - more, middle.x + half.x + more, middle.y + half.y + more};
}

// The mask has spare columns in the east, for vectors to run into.
void stamp_in(Raster& mask, const Region& box, const SoftStamp& stamp, Fade fade) {
  Window own = mask.window();
  own.east -= kStampOverrun;
  if (const Region part = overlap(box, own.region()); !part.empty()) {
    stamp_softly(stamp, fade, Window::within(part, own.spacing), mask);
  }
}

void stamp_disc(Raster& mask, Vec2 middle, Metres radius, Fade fade) {
  const Region box = box_about(middle, {radius, radius}, fade.reach());
  if (fade.falloff > 0) {
    stamp_in(mask, box, {SoftStamp::Shape::disc, middle, {radius, radius}}, fade);
    return;
  }
  const Metres full = radius + fade.margin + Fade::kSlack;
  raise_samples(mask, box, [middle, limit = full * std::abs(full)](Vec2 place) {
    return static_cast<float>(dot(place - middle, place - middle) <= limit);
  });
}

void stamp_ellipse(Raster& mask, Vec2 middle, const Arms& arms, Fade fade) {
  double xx = 0, xy = 0, yy = 0;
  for (const Vec2 arm : arms) {
    xx += arm.x * arm.x;
    xy += arm.x * arm.y;
    yy += arm.y * arm.y;
  }
  // The half-axes are the roots of that matrix's eigenvalues.
  const double spread = length(Vec2{(xx - yy) / 2, xy});
  const Vec2 half{std::sqrt((xx + yy) / 2 + spread), std::sqrt(std::max((xx + yy) / 2 - spread, 1e-8))};
  if (half.x - half.y < Fade::kSlack) {
    stamp_disc(mask, middle, half.x, fade);
    return;
  }
  const Vec2 axis = unit_or_zero(xx >= yy ? Vec2{(xx - yy) / 2 + spread, xy} : Vec2{xy, (yy - xx) / 2 + spread});
  const Region box = box_about(middle, {std::sqrt(xx), std::sqrt(yy)}, fade.reach());
  if (fade.margin != 0 || fade.falloff > 0) {
    stamp_in(mask, box, {SoftStamp::Shape::ellipse, middle, half, axis}, fade);
    return;
  }
  raise_samples(mask, box, [middle, along = axis * (1 / half.x), across = left_of(axis) * (1 / half.y)](Vec2 place) {
    const Vec2 own{dot(place - middle, along), dot(place - middle, across)};
    return static_cast<float>(dot(own, own) <= 1 + 1e-9);
  });
}

// A box's shadow has up to three pairs of parallel sides.
class BoxShadow {
 public:
  explicit BoxShadow(Arms arms) {
    Vec2 corner;
    for (Vec2& arm : arms) {
      arm = arm.y < 0 || (arm.y == 0 && arm.x < 0) ? arm * -1 : arm;
      arm = dot(arm, arm) > 1e-18 ? arm : Vec2{};
      corner = corner - arm;
      extent = extent + Vec2{std::abs(arm.x), arm.y};
    }
    const auto count = std::ranges::remove(arms, Vec2{}).begin() - arms.begin();
    // Counter-clockwise. Rounding may make the order of parallel arms inconsistent, which std::sort forbids.
    for (const int later : {1, 2, 1}) {
      if (later < count && cross(arms[later - 1], arms[later]) < 0) {
        std::swap(arms[later - 1], arms[later]);
      }
    }
    for (const Vec2 arm : std::span(arms).first(count)) {
      const Vec2 outwards = left_of(unit_or_zero(arm)) * -1;
      sides_[count_++] = {corner, corner + arm * 2, outwards, dot(corner, outwards)};
      flat_ |= dot(corner, outwards) < 1e-9;
      corner = corner + arm * 2;
    }
    flat_ |= count == 0;
  }

  float value_at(Vec2 place, Fade fade) const {
    Metres beyond = flat_ ? 0 : -kInfinity;
    for (const Side& side : std::span(sides_).first(count_)) {
      beyond = std::max(beyond, std::abs(dot(place, side.outwards)) - side.offset);
    }
    if ((beyond <= 0 && !flat_) || beyond > fade.reach()) {
      return fade.at(beyond);
    }
    double squared = dot(place, place);
    for (const Side& side : std::span(sides_).first(count_)) {
      const Vec2 near = dot(place, side.outwards) >= 0 ? place : place * -1;
      squared = std::min(squared, approach(side.from - near, side.to - near).squared_distance);
      squared = flat_ ? std::min(squared, approach(side.from + near, side.to + near).squared_distance) : squared;
    }
    return fade.at(std::sqrt(squared));
  }

  Vec2 extent;

 private:
  struct Side {
    Vec2 from, to, outwards;
    Metres offset = 0;
  };

  std::array<Side, 3> sides_;
  std::size_t count_ = 0;
  bool flat_ = false;
};

void stamp_box(Raster& mask, Vec2 middle, const Arms& arms, Fade fade) {
  const BoxShadow shadow(arms);
  const Region box = box_about(middle, shadow.extent, fade.reach());
  if (const Vec2 half{length(arms[0]), length(arms[1])};
      fade.falloff > 0 && arms[2] == Vec2{} && half.x > 0 && std::abs(dot(arms[0], arms[1])) < 1e-9) {
    stamp_in(mask, box, {SoftStamp::Shape::rectangle, middle, half, arms[0] * (1 / half.x)}, fade);
  } else {
    raise_samples(mask, box, [&](Vec2 place) { return shadow.value_at(place - middle, fade); });
  }
}

}  // namespace

Raster footprint_of(const Points& points, PointOutline outline, Fade fade, const Window& window) {
  Raster mask =
      filled_raster({window.spacing, window.west, window.south, window.east + kStampOverrun, window.north}, 0);
  for (std::size_t row = 0; row < points.size; ++row) {
    const Box bounds = points.bounds(row);
    const Quat rotation = points.rotation(row);
    const Vec3 scale = points.scale(row);
    const Vec3 half = bounds.size() * scale * 0.5;
    const Vec2 middle = (points.position(row) + rotate(rotation, bounds.center() * scale)).plan();
    if (outline == PointOutline::disc) {
      stamp_disc(mask, middle, (std::abs(half.x) + std::abs(half.y)) / 2, fade);
      continue;
    }
    const Affine turned = Affine::from({}, rotation, half);
    const Arms arms{turned.x.plan(), turned.y.plan(), turned.z.plan()};
    if (outline == PointOutline::ellipse) {
      stamp_ellipse(mask, middle, arms, fade);
    } else {
      stamp_box(mask, middle, arms, fade);
    }
  }
  return mask.cropped(window);
}

}  // namespace croft
