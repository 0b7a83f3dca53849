#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "croft/algorithms/curves/box_tree.hpp"
#include "croft/data/curve.hpp"

namespace croft {

/// The union of the areas that closed curves bound, in plan. A hole takes away only from its own curve. Where an
/// outline crosses itself, what it goes round an odd number of times is inside. Open curves are left out.
class AreaIndex {
 public:
  struct Edge {
    Vec2 from, to;
  };

  explicit AreaIndex(const Curves& curves);

  /// Edges included. It is `kNowhere` if no curve is closed.
  const Region& bounds() const { return bounds_; }

  /// The number of the curve whose area holds the place; of several, that with the lowest id. Like a Region, an area
  /// has its west and south edges, so neighbours share no place.
  std::optional<std::uint32_t> area_at(Vec2 place) const;
  bool contains(Vec2 place) const { return area_at(place).has_value(); }
  /// False only if no area has a place in the region.
  bool may_reach(const Region& region) const;

  /// To the edge of the union, from either side, and at most `limit`. Outlines that run inside it do not count.
  Metres edge_distance(Vec2 place, Metres limit = kInfinity) const;
  /// The same, negative inside.
  Metres signed_distance(Vec2 place, Metres limit = kInfinity) const;
  /// At least those pieces of the union's edge that touch the region.
  std::vector<Edge> edges_near(const Region& region) const;

 private:
  struct Ring {
    /// The first comes again at the end.
    std::vector<Vec2> corners;
    BoxTree links;
    Box box;
    std::uint32_t curve = 0;
    std::uint64_t id = 0;

    bool holds(Vec2 place) const;
  };

  bool in_hole(std::uint32_t curve, Vec2 place) const;
  void find_edges();
  void add_exposed_parts(const Edge& edge, std::span<const Edge> neighbours, std::vector<Edge>& exposed) const;

  std::vector<Ring> outlines_, holes_;
  BoxTree outline_tree_, hole_tree_;
  std::vector<Edge> edges_;
  BoxTree edge_tree_;
  Region bounds_ = kNowhere;
};

}  // namespace croft
