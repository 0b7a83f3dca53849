#include "croft/algorithms/ways/mask_curves.hpp"

#include <algorithm>
#include <set>

#include "croft/algorithms/curves/box_tree.hpp"
#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/curves/spline.hpp"
#include "croft/algorithms/curves/stations.hpp"
#include "croft/algorithms/ways/contours.hpp"
#include "croft/algorithms/ways/skeleton.hpp"
#include "croft/core/hash.hpp"

namespace croft {
namespace {

// In samples, from the middle to an edge.
constexpr double kBroad = 6;

// Gives ids by place, which differ even where places repeat.
class PlaceIds {
 public:
  std::uint64_t take(std::uint64_t salt, Vec2 place) {
    std::uint64_t id = combine_number(combine_number(salt, place.x), place.y) | 1;
    while (!taken_.insert(id).second) {
      id = mix(id) | 1;
    }
    return id;
  }

 private:
  std::set<std::uint64_t> taken_;
};

// A line in even steps, with its radius as z, so that one mean and one fit serve for both.
class EvenLine {
 public:
  EvenLine(const Path& path, Metres step) : closed_(path.closed) {
    const Ruler ruler(path, Measure::in_plan);
    steps_ = std::max<std::ptrdiff_t>(std::llround(ruler.length() / step), kLeastSteps);
    step_ = ruler.length() / static_cast<double>(steps_);
    for (std::ptrdiff_t at = 0; at < steps_ + (closed_ ? 0 : 1); ++at) {
      places_.push_back(position_at(path, ruler.station_at(static_cast<double>(at) * step_)));
    }
  }

  // The mean pulls bends inwards; adding back the mean of what it took away undoes most of that (Tukey's twicing).
  void smooth(Metres radius) {
    const auto reach = std::min<std::ptrdiff_t>(std::llround(radius / step_), steps_ / 4);
    const EvenLine once = averaged(reach);
    const EvenLine twice = once.averaged(reach);
    for (std::size_t at = 0; at < places_.size(); ++at) {
      places_[at] = once.places_[at] + (once.places_[at] - twice.places_[at]);
    }
  }

  std::optional<Path> fitted(Metres tolerance, PlaceIds& ids) const {
    std::vector<std::ptrdiff_t> kept{0};
    const std::ptrdiff_t parts = closed_ ? 3 : 1;
    for (std::ptrdiff_t part = 1; part <= parts; ++part) {
      fit(steps_ * part / parts, tolerance, kept);
    }
    Path controls{.closed = closed_};
    std::vector<Tangents> tangents;
    for (std::size_t index = 0; index < kept.size() - (closed_ ? 1 : 0); ++index) {
      const std::ptrdiff_t at = kept[index];
      const Vec3 place = (*this)[at];
      const Metres radius = std::max(place.z, 0.0) + 0.0;
      controls.vertices.push_back({on_ground(place.plan()), radius, radius, 0, ids.take(0, place.plan()), false});
      const std::ptrdiff_t before = index > 0 ? at - kept[index - 1] : steps_ - kept.end()[-2];
      const std::ptrdiff_t after = index + 1 < kept.size() ? kept[index + 1] - at : before;
      tangents.push_back({on_ground(tangent(at, before)), on_ground(tangent(at, after))});
    }
    const std::optional<Path> distinct = tidied(std::move(controls));
    if (!distinct) {
      return std::nullopt;
    }
    tangents.resize(distinct->vertices.size() == tangents.size() ? tangents.size() : 0);
    return spline_through(*distinct, tangents);
  }

 private:
  static constexpr std::ptrdiff_t kLeastSteps = 6;

  // Beyond its ends an open line is mirrored through them, so that means leave its ends in place.
  Vec3 operator[](std::ptrdiff_t at) const {
    if (closed_) {
      return places_[(at + steps_) % steps_];
    }
    const std::ptrdiff_t end = std::clamp<std::ptrdiff_t>(at, 0, steps_);
    const Vec3 mirrored = places_[2 * end - at];
    return on_ground(places_[end].plan() * 2 - mirrored.plan()) + Vec3{0, 0, mirrored.z};
  }

  EvenLine averaged(std::ptrdiff_t reach) const {
    EvenLine result = *this;
    for (std::ptrdiff_t at = 0; at < std::ssize(places_); ++at) {
      Vec3 sum;
      for (std::ptrdiff_t apart = -reach; apart <= reach; ++apart) {
        sum = sum + ((*this)[at + apart] - places_[at]) * static_cast<double>(reach + 1 - std::abs(apart));
      }
      result.places_[at] = places_[at] + sum * (1 / static_cast<double>((reach + 1) * (reach + 1)));
    }
    return result;
  }

  // For a span of that many steps. It looks a few steps either way, so that no ripple aims it.
  Vec2 tangent(std::ptrdiff_t at, std::ptrdiff_t span) const {
    const std::ptrdiff_t look = std::min<std::ptrdiff_t>(4, steps_ / kLeastSteps);
    return unit_or_zero(((*this)[at + look] - (*this)[at - look]).plan()) * (static_cast<double>(span) * step_);
  }

  // Keeps places up to `to`, so that the cubics between them stay within the tolerance.
  void fit(std::ptrdiff_t to, Metres tolerance, std::vector<std::ptrdiff_t>& kept) const {
    const std::ptrdiff_t from = kept.back();
    const std::ptrdiff_t span = to - from;
    const Vec3 chord = (*this)[to] - (*this)[from];
    const Vec3 leaving = on_ground(tangent(from, span) - chord.plan());
    const Vec3 arriving = on_ground(tangent(to, span) - chord.plan());
    std::ptrdiff_t worst = from;
    Metres error = tolerance;
    for (std::ptrdiff_t at = from + 1; at < to; ++at) {
      const double t = static_cast<double>(at - from) / static_cast<double>(span);
      const Vec3 cubic = chord * t + (leaving * (1 - t) - arriving * t) * (t * (1 - t));
      if (const Metres off = length((*this)[at] - (*this)[from] - cubic); off > error) {
        error = off;
        worst = at;
      }
    }
    if (worst == from) {
      kept.push_back(to);
      return;
    }
    // Never near an end, which bounds the depth.
    fit(std::clamp(worst, from + span / 4, to - span / 4), tolerance, kept);
    fit(to, tolerance, kept);
  }

  bool closed_;
  std::ptrdiff_t steps_ = 0;
  Metres step_ = 0;
  std::vector<Vec3> places_;
};

std::optional<Path> smooth_path(Stroke stroke, Metres spacing, const MaskTracing& tracing, PlaceIds& ids) {
  if (stroke.closed) {
    // Its start must not depend on anything else in the mask.
    std::ranges::rotate(stroke.discs, std::ranges::min_element(stroke.discs, {}, [](const StrokeDisc& disc) {
                          return std::pair(disc.center.y, disc.center.x);
                        }));
  }
  Path rough{.closed = stroke.closed};
  for (const StrokeDisc& disc : stroke.discs) {
    if (rough.vertices.empty() || rough.vertices.back().position.plan() != disc.center) {
      rough.vertices.push_back({.position = {disc.center.x, disc.center.y, disc.radius}, .control = 1});
    }
  }
  const std::optional<Path> distinct = tidied(std::move(rough));
  if (!distinct || (stroke.closed && Ruler(*distinct, Measure::in_plan).length() < tracing.min_length)) {
    return std::nullopt;
  }
  EvenLine line(*distinct, spacing / 2);
  // The middle of a broad stroke is less sharply known.
  const Metres radius = std::ranges::max(stroke.discs, {}, &StrokeDisc::radius).radius;
  line.smooth(tracing.smoothing * std::max(1.0, radius / kBroad / spacing));
  return line.fitted(tracing.tolerance * std::max(1.0, radius / kBroad / spacing), ids);
}

Curves with_ids(std::vector<Curve> curves, std::uint64_t salt) {
  std::ranges::stable_sort(curves, {}, [](const Curve& curve) { return curve.paths[0].vertices[0].control; });
  ShapesMaker<Curve> maker(Points{.size = 1});
  PlaceIds ids;
  for (Curve& curve : curves) {
    const Path& path = curve.paths[0];
    const std::uint64_t id = ids.take(combine(salt, path.vertices.back().control), path.vertices[0].position.plan());
    maker.add(std::move(curve), 0, id);
  }
  return maker.finish();
}

}  // namespace

Curves mask_outlines(const Raster& mask, const MaskTracing& tracing) {
  std::vector<Curve> curves;
  for (const Polygon& polygon :
       clip(contours_of(mask, tracing.threshold, Enclosed::at_or_above), AreaOperation::unite, {})) {
    Curve curve;
    PlaceIds ids;
    for (const Loop& loop : polygon) {
      Stroke stroke{.closed = true};
      std::ranges::transform(loop, std::back_inserter(stroke.discs), [](Vec2 place) { return StrokeDisc{place}; });
      if (auto path = smooth_path(std::move(stroke), mask.window().spacing, tracing, ids)) {
        curve.paths.push_back(std::move(*path));
      } else if (curve.paths.empty()) {
        break;
      }
    }
    if (!curve.paths.empty()) {
      curves.push_back(std::move(curve));
    }
  }
  return with_ids(std::move(curves), tracing.salt);
}

Curves mask_center_lines(const Raster& mask, const MaskTracing& tracing) {
  std::vector<BoxTree::Bounds> boxes;
  std::vector<std::pair<Vec2, Vec2>> edges;
  for (const Loop& loop : contours_of(mask, tracing.threshold, Enclosed::at_or_above)) {
    for (std::size_t corner = 0; corner < loop.size(); ++corner) {
      const auto [from, to] = edges.emplace_back(loop[corner], loop[(corner + 1) % loop.size()]);
      boxes.push_back({box_around(on_ground(from), on_ground(to))});
    }
  }
  const BoxTree tree(boxes);
  const auto radius_at = [&](Vec2 place) {
    double best = kInfinity;
    tree.search([&](const BoxTree::Bounds& bounds) { return squared_distance_to(bounds.box, place); }, best,
                [&](std::uint32_t edge) {
                  best =
                      std::min(best, approach(edges[edge].first - place, edges[edge].second - place).squared_distance);
                });
    return edges.empty() ? 0 : std::sqrt(best);
  };
  std::vector<Curve> curves;
  for (Stroke& stroke : center_lines_of(mask, tracing.threshold, tracing.min_length, radius_at)) {
    PlaceIds ids;
    if (auto path = smooth_path(std::move(stroke), mask.window().spacing, tracing, ids)) {
      curves.push_back({{std::move(*path)}});
    }
  }
  return with_ids(std::move(curves), tracing.salt);
}

}  // namespace croft
