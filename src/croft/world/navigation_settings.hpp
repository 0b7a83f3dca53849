#pragma once

#include <string>
#include <vector>

#include "croft/core/vectors.hpp"
#include "croft/graph/setting.hpp"

namespace croft {

/// The table `[navigation]`: who walks, and how finely that is worked out.
struct NavigationSettings {
  Metres radius = 0.3, height = 1.8, step = 0.4;
  double max_slope = 45;
  Metres resolution = 0.15;
  /// How far an instance may hover, or reach into another.
  Metres tolerance = 0.1;
  /// Assets and spawns whose instances may float and overlap.
  std::vector<std::string> ignore;
  Location ignore_at;
};

NavigationSettings read_navigation(const Setting& table, std::vector<Diagnostic>& problems);

}  // namespace croft
