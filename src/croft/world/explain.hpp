#pragma once

#include <optional>
#include <string>
#include <vector>

#include "croft/world/world.hpp"

namespace croft {

/// A name and its value, as they would be written in a world file.
struct NamedValue {
  std::string name;
  std::string value;
};

/// A node, and what it went by for one point.
struct Verdict {
  std::string node;
  std::string_view type;
  Location where;
  /// The point as it left the node, or as it came to one that dropped it.
  Vec3 position;
  std::vector<NamedValue> settings;
  /// The rasters that it samples, at the point; the columns that its settings name; and its nearest neighbours.
  std::vector<NamedValue> values;
};

/// What became of a point that a node made.
struct Fate {
  Vec3 position;
  /// From the node that made it, as far as it came.
  std::vector<Verdict> path;
  /// Nothing if it reached a spawn. Of several branches that drop it, this is the furthest node.
  std::optional<Verdict> dropped_by;
  /// The id and asset of each instance that came of it.
  std::vector<std::pair<std::uint64_t, std::string>> instances;
};

struct Explanation {
  std::vector<Fate> points;
  /// The nodes that make points, but none here. A mask may be why.
  std::vector<Verdict> silent_sources;
};

/// For every point that is made within `radius` of the place, in plan, nearest first.
Explanation explain_place(World& world, Vec2 place, Metres radius);

/// The way that one instance came, also if it is deleted by hand. Throws an Error if there is none such.
Fate explain_instance(World& world, std::uint64_t id, std::optional<Vec2> near);

}  // namespace croft
