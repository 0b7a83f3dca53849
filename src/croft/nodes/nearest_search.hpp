#pragma once

#include <memory>

#include "croft/algorithms/measure.hpp"
#include "croft/graph/setup.hpp"

namespace croft {
class CurveIndex;
class MeshIndex;
class PointTree;
}  // namespace croft

namespace croft::nodes {

inline constexpr Param<bool> kNearestInPlan{
    "plan", "Measures as seen from above, whatever the heights.", {.initial = 0}};
inline constexpr Param<bool> kSkipSelf{
    "skip_self", "Passes over a point's own self among `to`, to find its nearest neighbour.", {.initial = 0}};

/// For nodes that look from each point for the nearest point, or the nearest place on curves or meshes. They take the
/// two parameters above.
class NearestSearch {
 public:
  using Targets = Input<Points, Curves, Meshes>;

  struct Found {
    /// Of the points that have something within the limit.
    Rows rows;
    /// What each of those found. A place on a curve or a mesh is a point with its id and attributes.
    Points places;
  };

  /// Declares the reach. Without a finite limit, target points must not go on for ever.
  NearestSearch(Setup& setup, const Targets& to, Metres limit);

  /// Of `Found::places`.
  const Layout& layout() const { return layout_; }
  Found find(const Run& run, const Points& points) const;
  /// At most the limit.
  Buffer<double> distances(const Run& run, const Points& points) const;

 private:
  Found among_points(const PointTree& tree, const Points& targets, const Points& points) const;
  Found on_curves(const Points& points) const;
  Found on_meshes(const Points& points) const;

  const Targets* to_;
  Metres limit_;
  Measure measure_;
  bool skips_self_;
  Layout layout_;
  std::shared_ptr<const CurveIndex> curves_;
  std::shared_ptr<const MeshIndex> meshes_;
  /// These two hold all the target points, if there is no limit.
  std::shared_ptr<const PointTree> whole_tree_;
  Points whole_targets_;
};

}  // namespace croft::nodes
