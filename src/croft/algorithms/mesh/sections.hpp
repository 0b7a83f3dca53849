#pragma once

#include <vector>

#include "croft/data/curve.hpp"

namespace croft {

/// A plane across a path, in which a profile is laid.
struct PathSection {
  Metres distance = 0;  ///< Along the path.
  Vec3 center;
  /// Where a metre to the left and a metre up lead. At a corner they lie in the mitre, and so are longer.
  Vec3 left, up;
  /// The path's direction as it arrives and as it leaves, which differ only at a corner.
  Vec3 arriving, leaving;
  Metres left_width = 0, right_width = 0;

  bool is_corner() const { return arriving != leaving; }
};

struct SectionOptions {
  /// Whether up is straight up on a slope too, as for a wall. If not, it is square to the path, as for a pipe.
  bool upright = false;
  /// The furthest that the profile lies from the path, sideways and up or down.
  Vec2 reach;
  Metres longest_step = kInfinity;
};

/// One at each vertex, and more between where a straight blend would not do. Left is level but for the path's own roll.
/// Near a corner they lean towards its mitre, so that they do not cross it however close they are. A closed path's last
/// repeats its first. A mitre is at most 4 times as long as the profile is wide.
std::vector<PathSection> sections_along(const Path& path, const SectionOptions& options);

/// About how many sections that gives, without making them.
double section_count(const Path& path, Metres longest_step);

/// The furthest that either edge is from the path.
Metres greatest_width(const Path& path);

}  // namespace croft
