#pragma once

#include <map>

#include "croft/data/mesh.hpp"
#include "croft/output/folders/export_folder.hpp"
#include "croft/output/usd/usd_text.hpp"

namespace croft {

/// Writes a layer's meshes, and then the materials that they use. Equal materials have one path in all layers.
class UsdMeshes {
 public:
  /// `root` is the layer's top prim. Textures go among the files, under `folder`, which is empty or ends in "/".
  UsdMeshes(UsdLayer& layer, std::string root, ExportFolder::Group& files, std::string folder)
      : layer_(layer), root_(std::move(root)), files_(files), folder_(std::move(folder)) {}

  /// A prim for each part, which may also collide as its triangles.
  void add(const Model& model, bool collides);
  /// One that is not drawn. With an `approximation`, it collides so.
  void add_guide(std::string_view name, const Mesh& mesh, Vec3 origin, std::string_view approximation);
  /// For when only the top prim is open.
  void add_materials();

 private:
  struct Look {
    Material material;
    bool has_vertex_colors = false;
  };

  void add_triangles(const ModelPart& part);
  std::string path_of(const Look& look);
  void add_material(const std::string& name, const Look& look);
  void add_texture(const std::string& material, std::string_view name, const TextureUse& use, std::string_view more);

  UsdLayer& layer_;
  std::string root_;
  ExportFolder::Group& files_;
  std::string folder_;
  std::map<std::string, Look> looks_;
};

}  // namespace croft
