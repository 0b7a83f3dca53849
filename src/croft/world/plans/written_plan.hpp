#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "croft/world/edits/written_world.hpp"

// The buildings of a world as its files have them: each `walls` node, with the straight curves that are wired to it.

namespace croft::plans {

/// Places that are nearer than this are one corner.
inline constexpr Metres kSameCorner = 0.001;

/// A curve's `through`, or one of its holes.
struct WrittenChain {
  std::filesystem::path file;
  /// Its `curve` node; or null, if it is a file of its own.
  const WrittenNode* node = nullptr;
  /// All the curve's settings, and the path in those to the list of points.
  Setting curve;
  TomlPath key;
  std::vector<Vec3> corners;
  bool closed = false;

  std::size_t wall_count() const { return corners.size() - (closed ? 0 : 1); }
  Vec3 end_of(std::size_t wall) const { return corners[(wall + 1) % corners.size()]; }
  const Setting& points() const { return *setting_at(curve, key); }
  TomlPath path_of(const TomlPath& inner) const { return node != nullptr ? joined(node->path, inner) : inner; }
};

/// One of the places of an entry in `openings` that has an `at`.
struct WrittenOpening {
  const Setting* entry = nullptr;
  std::size_t index = 0;
  /// From the entry to this place.
  TomlPath key;
  Vec2 at;
};

/// It points into its world.
struct WrittenBuilding {
  const WrittenNode* node = nullptr;
  std::vector<WrittenChain> chains;
  std::vector<WrittenOpening> openings;
  /// The `curve_files` nodes that it reads, and the folder of the first.
  std::vector<std::string> readers;
  std::filesystem::path folder;

  /// Of its ground floor.
  Metres level() const;
  /// The entries of `openings`, as a list. Throws an Error if they come from a parameter.
  Setting opening_list() const;
};

/// Curves that are smooth, that come through other nodes or that are badly written are left out, and so is a node that
/// has no others.
std::vector<WrittenBuilding> buildings_in(const WrittenWorld& world);
/// Throws an Error if there is none.
WrittenBuilding building_named(const WrittenWorld& world, const std::string& name);

/// Of a table's key that holds a plain number or a bool.
double number_in(const Setting* table, std::string_view key, double otherwise);
/// Sets one coordinate of a curve's point or of a place, in whichever form it is written, to a tenth of a millimetre.
void set_coordinate(Setting& point, std::size_t axis, Metres value);
/// The value at a path, which must be there.
Setting& setting_in(Setting& root, const TomlPath& path);

}  // namespace croft::plans
