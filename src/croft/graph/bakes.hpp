#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "croft/core/error.hpp"
#include "croft/graph/data.hpp"

namespace croft {

/// A result that has been cut loose from its rules, and stands in for what they give in a region.
struct Bake {
  /// The node's output.
  std::string output;
  Region region = kEverywhere;
  Location where;
  /// Instances lack their assets' bounds and properties. A raster covers `Window::around` the region.
  Data data;
  /// For each instance that stands on the ground: how high the ground was.
  std::vector<std::optional<Metres>> ground;
  /// Where the instances are written.
  std::string sheet;
  std::vector<int> lines;
  /// Of a raster: how far inside the region it has fully taken over.
  Metres falloff = 0;
};

/// By the path of their node, the oldest first.
using Bakes = std::map<std::string, std::vector<Bake>, std::less<>>;

}  // namespace croft
