#pragma once

#include <cstdint>
#include <vector>

#include "croft/algorithms/curves/stations.hpp"

namespace croft {

/// With neither a spacing nor a count, there is a mark at the ends of each span.
struct Pacing {
  Breaks between = Breaks::control_points;
  Metres spacing = 0;
  /// Whether the spacing gives way, so that a span has a whole number of equal steps.
  bool stretch = true;
  /// Of marks on the whole path, both ends of an open one included. One alone is in the middle.
  std::size_t count = 0;
};

struct Mark {
  Station station;
  /// From the control point that starts its span, and its number in the span.
  std::uint64_t id = 0;
  /// To the next mark; 0 with neither a spacing nor a count.
  Metres step = 0;
};

/// In order along each span. A closed path's start is marked once.
std::vector<Mark> marks_along(const Path& path, const Pacing& pacing);

/// Straight segments from mark to mark, each of which becomes a control point. `salt` keeps new ids apart from old.
std::optional<Path> resampled(const Path& path, const Pacing& pacing, std::uint64_t salt);

}  // namespace croft
