#pragma once

#include <optional>
#include <string>
#include <vector>

#include "croft/world/drawing/drawn_curves.hpp"

namespace croft::drawing {

/// Where an offer is dropped.
struct Drop {
  std::string type;
  /// At height 0, it is on the ground.
  Vec3 at;
  /// Of the circle that is drawn there if it needs a curve and is dropped on none.
  Metres radius = 20;
  /// The name of a drawn curve, or empty.
  std::string curve;
};

/// One that takes an area becomes an entry of `[[placements]]`, and any other a node. Its curve gets its name as a tag.
Made place(const WrittenWorld& world, const Drop& drop);

/// A placement, or a use of a subgraph that has drawn curves or one place as its input.
struct Placed {
  std::string name;
  std::string type;
  bool is_layer = false;
  /// Those whose settings tune it.
  std::vector<std::string> nodes;
  /// The node that gives it its curves or its place, if there is one.
  std::string source;
  std::optional<Vec3> site;
};

std::vector<Placed> placed_in(const WrittenWorld& world);
/// The names of the curves that a `curve_files` or a `curve` node gives.
std::vector<std::string> curves_given_by(const WrittenNode& source, const std::vector<DrawnCurve>& curves);

/// For one that has a site.
FileView move_placed(const WrittenWorld& world, const std::string& name, Vec3 at);
/// With the nodes that serve only it, and the circle that was drawn for it. It refuses if anything else reads it.
FileView remove_placed(const WrittenWorld& world, const std::string& name);

}  // namespace croft::drawing
