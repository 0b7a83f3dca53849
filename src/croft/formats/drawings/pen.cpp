#include "croft/formats/drawings/pen.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/curves/spline.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

constexpr std::size_t kMostDrawnVertices = 20'000'000;
constexpr double kMostSegments = 4096;
// So that small shapes are round too.
constexpr double kWidestArcStep = kPi / 24, kRoughestShare = 5e-4;

int segments_for(double wanted) {
  return wanted > 1 ? static_cast<int>(std::min(std::ceil(wanted), kMostSegments)) : 1;
}

Vec3 on_arc(Vec3 center, Vec3 u, Vec3 v, double radians) {
  const auto [sine, cosine] = maths::sin_cos_degrees(radians * kDegreesPerRadian);
  return center + u * cosine + v * sine;
}

struct Ring {
  DrawnPath path;
  Region bounds = kNowhere;
  double doubled_area = 0;

  explicit Ring(DrawnPath vertices) : path(std::move(vertices)) {
    for (std::size_t index = 0; index < path.size(); ++index) {
      const Vec2 at = path[index].at.plan(), next = path[(index + 1) % path.size()].at.plan();
      bounds = hull(bounds, {at.x, at.y, at.x, at.y});
      doubled_area += cross(at - path[0].at.plan(), next - path[0].at.plan());
    }
  }

  bool holds(Vec2 place) const {
    bool inside = false;
    for (std::size_t index = 0; index < path.size(); ++index) {
      const Vec2 a = path[index].at.plan(), b = path[(index + 1) % path.size()].at.plan();
      inside ^= (a.y > place.y) != (b.y > place.y) && (cross(b - a, place - a) > 0) == (b.y > a.y);
    }
    return inside;
  }

  // A hole may touch its outline, so most of a few vertices decide.
  bool holds(const Ring& other) const {
    const auto has = [&](std::size_t third) { return int{holds(other.path[third * other.path.size() / 3].at.plan())}; };
    return bounds.contains(other.bounds) && has(0) + has(1) + has(2) >= 2;
  }
};

void add_nested(std::vector<Ring> rings, bool even_odd, const std::shared_ptr<const DrawnLabels>& labels,
                std::vector<DrawnShape>& shapes) {
  std::ranges::stable_sort(rings, std::greater(), [](const Ring& ring) { return std::abs(ring.doubled_area); });
  // For each ring that is no hole, its shape.
  std::vector<std::optional<std::size_t>> areas(rings.size());
  for (std::size_t index = 0; index < rings.size(); ++index) {
    std::size_t after = index;
    while (after > 0 && !rings[after - 1].holds(rings[index])) {
      --after;
    }
    const std::optional<std::size_t> around = after > 0 ? areas[after - 1] : std::nullopt;
    if (around && (even_odd || rings[after - 1].doubled_area * rings[index].doubled_area < 0)) {
      shapes[*around].paths.push_back(rings[index].path);
    } else {
      areas[index] = shapes.size();
      shapes.push_back({DrawnShape::Kind::area, {rings[index].path}, labels});
    }
  }
}

}  // namespace

Vec3 drawn_place(const Affine& map, Vec3 place) {
  const Vec3 at = map.point(place);
  return std::isfinite(length(at))
             ? at
             : throw Error("a number in a shape is too large or too small; mend or delete the shape");
}

void DrawingBudget::spend(std::size_t vertices) {
  spent_ += std::min(vertices, kMostDrawnVertices + 1);
  foresee(static_cast<double>(spent_));
}

void DrawingBudget::foresee(double vertices) {
  if (vertices > static_cast<double>(kMostDrawnVertices)) {
    throw Error(
        fmt::format("it expands to more than {} vertices; save only the part that is needed", kMostDrawnVertices));
  }
}

void Pen::add(Vec3 place, bool corner) {
  if (strokes_.empty() || strokes_.back().closed) {
    strokes_.push_back({{{drawn_place(map_, here_)}}});
  }
  budget_.spend(1);
  strokes_.back().path.push_back({drawn_place(map_, place), corner});
  here_ = place;
}

void Pen::move_to(Vec3 place) {
  budget_.spend(1);
  strokes_.push_back({{{drawn_place(map_, place)}}});
  start_ = here_ = place;
}

void Pen::line_to(Vec3 place) { add(place, true); }

void Pen::arc_to(Vec3 end, Vec3 center, Vec3 u, Vec3 v, Range radians) {
  const Metres radius = std::max(length(map_.direction(u)), length(map_.direction(v)));
  const int count =
      segments_for(std::abs(radians.high - radians.low) / std::min(kWidestArcStep, std::sqrt(8 * kFlatness / radius)));
  for (int step = 1; step < count; ++step) {
    add(on_arc(center, u, v, radians.at(1.0 * step / count)), false);
  }
  add(end, true);
}

void Pen::arc(Vec3 center, Vec3 u, Vec3 v, Range radians) {
  move_to(on_arc(center, u, v, radians.low));
  const bool is_whole = std::abs(radians.high - radians.low) > 2 * kPi - 1e-6;
  arc_to(is_whole ? start_ : on_arc(center, u, v, radians.high), center, u, v, radians);
  if (is_whole) {
    strokes_.back().path[0].corner = false;
    close();
  }
}

void Pen::cubic_to(Vec3 first, Vec3 second, Vec3 end) {
  const std::array controls{here_, first, second, end};
  const auto place = [&](double t) {
    const Vec3 middle = lerp(first, second, t);
    return t == 1 ? end : lerp(lerp(lerp(controls[0], first, t), middle, t), lerp(middle, lerp(second, end, t), t), t);
  };
  curve_to(controls, place, true);
}

void Pen::curve_to(std::span<const Vec3> controls, const std::function<Vec3(double)>& place, bool ends_in_corner) {
  Metres extent = 0, bend = 0, stray = 0;
  const Vec3 along = normalized(map_.direction(controls.back() - controls[0]), {});
  for (std::size_t index = 1; index < controls.size(); ++index) {
    const Vec3 step = controls[index] - controls[index - 1], arm = map_.direction(controls[index] - controls[0]);
    extent += length(map_.direction(step));
    stray = std::max(stray, length(arm - along * dot(arm, along)));
    bend = index > 1 ? std::max(bend, length(map_.direction(step - controls[index - 1] + controls[index - 2]))) : 0;
  }
  // Wang's bound for a Bézier curve of that degree.
  const auto degree = static_cast<double>(controls.size() - 1);
  const Metres tolerance = std::min(kFlatness, kRoughestShare * extent);
  const int count = stray > tolerance ? segments_for(std::sqrt(degree * (degree - 1) * bend / (8 * tolerance))) : 1;
  for (int step = 1; step <= count; ++step) {
    add(place(1.0 * step / count), step == count && ends_in_corner);
  }
}

void Pen::close() {
  if (!strokes_.empty()) {
    strokes_.back().closed = true;
  }
  here_ = start_;
}

std::vector<DrawnShape> Pen::shapes(const std::shared_ptr<const DrawnLabels>& labels, bool nests, bool even_odd) {
  std::vector<DrawnShape> made;
  std::vector<Ring> rings;
  for (auto& [path, closed] : strokes_) {
    const bool returns =
        path.size() > 3 && length(path.back().at - path[0].at) < 1e-6 * length(path[1].at - path[0].at);
    if (path.size() > 2 && nests && (closed || returns)) {
      rings.emplace_back(std::move(path));
    } else if (path.size() > 1) {
      made.push_back({closed || returns ? DrawnShape::Kind::area : DrawnShape::Kind::line, {std::move(path)}, labels});
    }
  }
  budget_.spend(rings.size() * rings.size() / 100);
  add_nested(std::move(rings), even_odd, labels, made);
  return made;
}

}  // namespace croft
