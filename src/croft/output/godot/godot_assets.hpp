#pragma once

#include "croft/output/folders/cell_contents.hpp"
#include "croft/output/folders/export_folder.hpp"
#include "croft/output/godot/godot_text.hpp"

namespace croft {

/// An asset's files in a Godot export, and the nodes that place it.
class GodotAsset {
 public:
  GodotAsset(const Asset& asset, std::span<const Asset> all);

  /// Its meshes, its shape and its scene, as far as they are needed. Returns their paths.
  std::vector<std::string> write(ExportFolder::Group& files) const;
  /// Under a node that is named after the spawn.
  void place(const InstanceGroup& group, Vec3 origin, GodotFile& scene) const;

 private:
  struct Level {
    std::string suffix, mesh;
    Range distances;
  };

  std::vector<Level> levels() const;
  /// Whose middle is up to `slack` from any of the instances that it draws.
  std::string visibility(const Level& level, Metres slack) const;
  /// Under that path.
  void add_shape(const std::string& body, Vec3 scale, GodotFile& scene) const;
  void add_batch(const InstanceGroup& group, Vec3 origin, bool mirrored, GodotFile& scene) const;
  std::string shape_text() const;
  std::string scene_text() const;

  const Asset& asset_;
  const EngineUse& use_;
  std::string name_;
};

}  // namespace croft
