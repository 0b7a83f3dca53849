#include "croft/output/fbx_writer.hpp"

#include "croft/algorithms/booleans/collision.hpp"
#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/files.hpp"
#include "croft/formats/models/fbx_scene.hpp"
#include "croft/formats/models/model_objects.hpp"
#include "croft/output/glb_meshes.hpp"

namespace croft {
namespace {

class FbxWriter final : public Writer {
 public:
  explicit FbxWriter(const std::filesystem::path& file) : file_(file) {}

  InOrder encode(const Chunk& chunk) override {
    const auto objects = std::make_shared<std::vector<ModelObject>>();
    for (const MeshBatch& batch : chunk.meshes) {
      for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
        if (const Mesh& mesh = batch.meshes[row]; mesh.face_count() > 0) {
          const Box bounds = bounds_of(mesh);
          const Vec3 pivot{bounds.center().x, bounds.center().y, bounds.min.z};
          objects->push_back({exported_name(batch, row), pivot, transformed(mesh, {.shift = -pivot})});
          if (collider_of(batch.meshes, row) == MeshCollider::pieces) {
            for (Mesh& piece : collision_pieces(mesh)) {
              objects->back().collision.push_back(transformed(std::move(piece), {.shift = -pivot}));
            }
          }
        }
      }
    }
    return [this, objects] {
      for (ModelObject& object : *objects) {
        const Vec3 place = object.place;
        for (const auto& [name, mesh] : named_meshes(std::move(object))) {
          scene_.add(name, mesh, place);
        }
      }
    };
  }
  void finish() override { file_.append(scene_.finish()); }
  void publish() override { file_.publish(); }

 private:
  PendingFile file_;
  FbxScene scene_;
};

}  // namespace

std::unique_ptr<Writer> fbx_writer(const std::filesystem::path& file) { return std::make_unique<FbxWriter>(file); }

}  // namespace croft
