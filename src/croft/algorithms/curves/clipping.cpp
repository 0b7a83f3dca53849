#include "croft/algorithms/curves/clipping.hpp"

#include <algorithm>
#include <clipper.hpp>
#include <cmath>

#include "croft/core/error.hpp"

namespace croft {
namespace {

// Clipper finds crossings in doubles, so it works about an origin nearby, which few edits will move.
class ClippingFrame {
 public:
  explicit ClippingFrame(Vec2 near) : origin_{std::round(near.x / kStep) * kStep, std::round(near.y / kStep) * kStep} {}

  ClipperLib::Path on_grid(const Loop& loop) const {
    const auto steps = [](Metres distance) {
      return static_cast<ClipperLib::cInt>(std::round(distance / kClippingGrid));
    };
    ClipperLib::Path path;
    path.reserve(loop.size());
    for (const Vec2 corner : loop) {
      path.emplace_back(steps(corner.x - origin_.x), steps(corner.y - origin_.y));
    }
    return path;
  }

  Loop in_world(const ClipperLib::Path& path) const {
    Loop loop;
    loop.reserve(path.size());
    for (const ClipperLib::IntPoint& corner : path) {
      loop.push_back(origin_ + Vec2{static_cast<double>(corner.X), static_cast<double>(corner.Y)} * kClippingGrid);
    }
    return loop;
  }

 private:
  static constexpr Metres kStep = 8192;

  Vec2 origin_;
};

// A corner on a straight line may still be a control point, with a height of its own.
constexpr int kClipperOptions = ClipperLib::ioPreserveCollinear;

std::vector<Loop> untangled(const Path& path) {
  const ClippingFrame frame(path.vertices[0].position.plan());
  ClipperLib::Clipper clipper(kClipperOptions);
  ClipperLib::Paths paths;
  if (clipper.AddPath(frame.on_grid(loop_of(path)), ClipperLib::ptSubject, true)) {
    ensure(clipper.Execute(ClipperLib::ctUnion, paths, ClipperLib::pftEvenOdd), "an outline can be untangled");
  }
  std::vector<Loop> loops;
  for (const ClipperLib::Path& one : paths) {
    loops.push_back(frame.in_world(one));
  }
  return loops;
}

}  // namespace

Loop loop_of(const Path& path) {
  Loop loop;
  loop.reserve(path.vertices.size());
  for (const PathVertex& vertex : path.vertices) {
    loop.push_back(vertex.position.plan());
  }
  return loop;
}

std::vector<Loop> loops_of_area(const Curve& curve) {
  std::vector<Loop> outline = untangled(curve.paths[0]);
  if (curve.paths.size() == 1) {
    return outline;
  }
  std::vector<Loop> holes;
  for (const Path& hole : std::span(curve.paths).subspan(1)) {
    std::ranges::move(untangled(hole), std::back_inserter(holes));
  }
  std::vector<Loop> loops;
  for (Polygon& polygon : clip(outline, AreaOperation::subtract, holes)) {
    std::ranges::move(polygon, std::back_inserter(loops));
  }
  return loops;
}

std::vector<Polygon> clip(std::span<const Loop> subject, AreaOperation operation, std::span<const Loop> other) {
  if (subject.empty()) {
    return operation == AreaOperation::unite && !other.empty() ? clip(other, operation, {}) : std::vector<Polygon>{};
  }
  const ClippingFrame frame(subject[0][0]);
  ClipperLib::Clipper clipper(kClipperOptions);
  bool any = false;
  for (const Loop& loop : subject) {
    any |= clipper.AddPath(frame.on_grid(loop), ClipperLib::ptSubject, true);
  }
  for (const Loop& loop : other) {
    any |= clipper.AddPath(frame.on_grid(loop), ClipperLib::ptClip, true);
  }
  constexpr std::array kTypes{ClipperLib::ctUnion, ClipperLib::ctDifference, ClipperLib::ctIntersection};
  ClipperLib::PolyTree tree;
  ensure(!any || clipper.Execute(kTypes[static_cast<std::size_t>(operation)], tree, ClipperLib::pftPositive),
         "areas can be clipped");
  std::vector<Polygon> polygons;
  for (const ClipperLib::PolyNode* node = tree.GetFirst(); node != nullptr; node = node->GetNext()) {
    if (!node->IsHole()) {
      Polygon& polygon = polygons.emplace_back(1, frame.in_world(node->Contour));
      for (const ClipperLib::PolyNode* hole : node->Childs) {
        polygon.push_back(frame.in_world(hole->Contour));
      }
    }
  }
  return polygons;
}

}  // namespace croft
