#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "croft/core/rotation.hpp"
#include "croft/data/attributes.hpp"

// Godot's text formats for scenes and resources. Places are given in Croft's axes, and written in Godot's.

namespace croft {

/// With the fewest digits that a float needs.
std::string godot_floats(std::span<const float> numbers);
std::string godot_vectors(std::span<const Vec3> places);
std::string godot_transform(const Affine& map);
/// Row by row, with the shift at the end of each, as a MultiMesh holds it.
std::array<float, 12> godot_rows(const Affine& map);
std::string godot_bytes(std::string_view bytes);

/// As it is, with no change of axes.
std::string godot_value(const Values& values, std::size_t row);
/// A dictionary of one row's attributes.
std::string godot_attributes(const Attributes& attributes, std::size_t row);

/// A scene or a resource being put together. `properties` are whole lines.
class GodotFile {
 public:
  /// `path` is the file's own, in the export's folder.
  explicit GodotFile(std::string_view path);

  /// These return what refers to it. A path that does not start with "res://" is in the export's folder. An id comes
  /// from the path or the `purpose` alone, and so is the same in every export.
  std::string external(std::string_view type, const std::string& path);
  std::string inner(std::string_view type, std::string_view purpose, std::string_view properties);

  /// `path` is that of the node, under the root. A missing parent is added, as a Node3D. `type` may be what `external`
  /// gave for a scene.
  void node(const std::string& path, std::string_view type, std::string_view properties);

  std::string as_scene(std::string_view root, std::string_view type, std::string_view properties) const;
  std::string as_resource(std::string_view type, std::string_view properties) const;

 private:
  std::string resources() const;

  std::string to_top_;
  std::map<std::string, std::string> externals_;
  std::string inners_, nodes_;
  std::set<std::string> paths_;
};

}  // namespace croft
