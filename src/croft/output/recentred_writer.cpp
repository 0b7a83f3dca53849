#include "croft/output/recentred_writer.hpp"

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/data/point_rows.hpp"

namespace croft {
namespace {

class RecentredWriter final : public Writer {
 public:
  RecentredWriter(std::unique_ptr<Writer> writer, Vec3 origin) : writer_(std::move(writer)), origin_(origin) {}

  InOrder encode(const Chunk& chunk) override {
    Chunk moved{.cell = chunk.cell, .instances = chunk.instances, .meshes = chunk.meshes, .volumes = chunk.volumes};
    for (auto& [node, points] : moved.instances) {
      std::vector<Vec3> places(points.size);
      for (std::size_t row = 0; row < points.size; ++row) {
        places[row] = points.position(row) - origin_;
      }
      set_vectors(points, Field::x, places);
    }
    for (std::vector<MeshBatch>* batches : {&moved.meshes, &moved.volumes}) {
      for (auto& [node, meshes] : *batches) {
        Meshes::List list;
        for (std::size_t row = 0; row < meshes.size(); ++row) {
          list.push_back(std::make_shared<const Mesh>(transformed(meshes[row], {.shift = -origin_})));
        }
        meshes = {std::move(list), meshes.rows};
      }
    }
    return writer_->encode(moved);
  }
  void finish() override { writer_->finish(); }
  void publish() override { writer_->publish(); }

 private:
  std::unique_ptr<Writer> writer_;
  Vec3 origin_;
};

}  // namespace

std::unique_ptr<Writer> recentred(std::unique_ptr<Writer> writer, Vec3 origin) {
  return origin == Vec3{} ? std::move(writer) : std::make_unique<RecentredWriter>(std::move(writer), origin);
}

}  // namespace croft
