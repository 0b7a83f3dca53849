#pragma once

#include "croft/output/folders/folder_writer.hpp"
#include "croft/output/usd/usd_meshes.hpp"

namespace croft {

/// Writes the layers of a USD stage: one for each cell and each asset, and world.usda over them.
class UsdStage {
 public:
  /// `folder` is empty, or ends in "/". With `only_instances`, it leaves out all that Unreal gets in other ways.
  UsdStage(const FolderExport& job, std::string folder, bool only_instances)
      : job_(job), folder_(std::move(folder)), only_instances_(only_instances) {}

  void write_cell(const Chunk& cell, const GroundLooks& looks, ExportFolder::Group& files) const;
  void write_rest(const std::map<CellName, std::string>& cells, std::span<const Asset* const> assets,
                  std::span<const CurveBatch> curves, ExportFolder::Group& files) const;

 private:
  bool shows(const Asset& asset) const;
  std::string reference_to(const Asset& asset, const UsdLayer& layer) const;
  void add_instancer(const InstanceGroup& group, const std::string& parent, Vec3 origin, UsdLayer& layer) const;
  void add_objects(const InstanceGroup& group, Vec3 origin, UsdLayer& layer) const;
  void write_asset(const Asset& asset, ExportFolder::Group& files) const;

  const FolderExport& job_;
  std::string folder_;
  bool only_instances_;
};

}  // namespace croft
