#pragma once

#include <optional>
#include <string>
#include <vector>

#include "croft/graph/pins.hpp"

namespace croft {

/// An entry of `[[layers]]` or `[[placements]]`: a mask, and the settings with which a network runs under it.
struct Layer {
  std::string name;
  Location where;
  bool is_placement = false;
  std::string doc;
  /// What its random numbers and ids come from: its name, unless it has been renamed.
  std::string seed;
  /// What the mask is before it is painted: a number, a wire or an expression.
  Setting mask;
  /// A wire of closed curves, or the corners of one.
  std::optional<Setting> area;
  /// How wide the area's soft edge is: a number, or an expression for one.
  Setting edge;
  /// The folder under paint/ that overrides the mask.
  std::string paint;
  /// The layers that it is confined to.
  Texts within;
  /// Layers of one group exclude each other. Empty for a layer that coexists with all.
  std::string group;
  double priority = 0;
  /// The node that it flows through, with its place. Empty if none is named.
  Setting network;
  std::optional<Setting> settings;
};

/// Each of the two is a list of maps.
std::vector<Layer> read_layers(const Setting& layers, const Setting& placements, std::vector<Diagnostic>& problems);

/// The layers that take their ground from `layer`: those of its group with a higher priority, or the same and a later
/// place in the list.
std::vector<const Layer*> layers_above(std::span<const Layer> layers, const Layer& layer);

}  // namespace croft
