#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "croft/algorithms/measure.hpp"
#include "croft/algorithms/points/space_tree.hpp"
#include "croft/data/points.hpp"

namespace croft {

/// In plan, they all have a height of 0.
std::vector<Vec3> measured_places(const Points& points, Measure measure);

/// Finds points near a place. No answer depends on their order, and finding the nearest is about as quick in a clump,
/// even with all on one spot.
class PointTree {
 public:
  struct Found {
    std::uint32_t row = 0;
    Metres distance = 0;
  };

  /// The two have one size, and the ids are distinct.
  PointTree(std::span<const Vec3> places, std::span<const std::uint64_t> ids, Measure measure = Measure::in_space);
  explicit PointTree(const Points& points, Measure measure = Measure::in_space);

  /// The nearest that is no further than `limit`; of several, that with the least id.
  std::optional<Found> nearest(Vec3 place, Metres limit = kInfinity,
                               std::optional<std::uint64_t> skipped_id = std::nullopt) const;
  /// Replaces `rows` with those no further than `radius`, in no promised order.
  void within(Vec3 place, Metres radius, std::vector<std::uint32_t>& rows) const;
  /// How many those are, without visiting each.
  std::size_t count_within(Vec3 place, Metres radius) const;

 private:
  template <class Take>
  void for_runs_within(Vec3 place, Metres radius, const Take& take) const;

  Measure measure_;
  SpaceTree tree_;
  /// These two are in the tree's order.
  std::vector<Vec3> places_;
  std::vector<std::uint64_t> ids_;
  std::vector<std::uint64_t> least_ids_;
};

}  // namespace croft
