#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "croft/algorithms/curves/area_index.hpp"

namespace croft {

/// A place on one of some curves, as seen from somewhere else.
struct CurvePlace {
  /// Numbers: in the Curves, in `Curve::paths`, and of the vertex at which the segment starts.
  std::uint32_t curve = 0, path = 0, segment = 0;
  /// Along the segment, from 0 to 1.
  double fraction = 0;
  Vec3 position;
  Metres distance = 0;
  /// Where it was seen from, in plan and looking along the path: 1 left, -1 right, 0 neither.
  int side = 0;
};

/// Answers questions about curves, from any thread. Each answer is what trying every segment would give, with exact
/// ties going to the curve with the lowest id and then to its first segment. A `limit` makes a search faster.
class CurveIndex {
 public:
  struct Segment {
    Vec3 from, to;
    std::uint32_t curve = 0, path = 0, segment = 0;
  };

  /// Leaving them out saves time if `areas` is not needed.
  enum class Areas { indexed, left_out };

  explicit CurveIndex(Curves curves, Areas areas = Areas::indexed);

  const Curves& curves() const { return curves_; }
  const Path& path_of(const CurvePlace& place) const { return curves_[place.curve].paths[place.path]; }
  /// Of the centre lines.
  const Box& bounds() const { return bounds_; }
  /// Of the corridors, edges included. It is `kNowhere` if there are no curves.
  const Region& corridor_bounds() const { return corridor_bounds_; }
  /// What the closed curves bound: whether a place is inside, in which curve, and how far from the edge.
  const AreaIndex& areas() const { return areas_; }

  /// On the centre lines, if any is within `limit`.
  std::optional<CurvePlace> nearest(Vec3 place, Metres limit = kInfinity) const;
  std::optional<CurvePlace> nearest_in_plan(Vec2 place, Metres limit = kInfinity) const;

  /// A corridor is a path with its widths, in plan, and is round at corners and ends. This gives the place on the
  /// centre line of the nearest. Its `distance` is less the width there, so it is negative inside.
  std::optional<CurvePlace> nearest_corridor(Vec2 place, Metres limit = kInfinity,
                                             std::optional<std::uint32_t> ignored_curve = {}) const;
  /// Only that distance, and at most `limit`.
  Metres corridor_distance(Vec2 place, Metres limit = kInfinity) const;

  /// At least the segments whose corridors touch the region, in no promised order.
  std::vector<Segment> segments_near(const Region& region) const;

 private:
  struct Found;

  template <class Least, class Measure>
  Found search(double limit, const Least& least, const Measure& measure) const;
  std::optional<CurvePlace> described(const Found& found, Vec2 seen_from) const;
  int side_of(const Segment& segment, double fraction, Vec2 place) const;

  Curves curves_;
  /// In the order that breaks ties.
  std::vector<Segment> segments_;
  BoxTree tree_;
  Box bounds_;
  Region corridor_bounds_ = kNowhere;
  AreaIndex areas_;
};

}  // namespace croft
