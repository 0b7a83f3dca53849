#include "croft/output/obj_writer.hpp"

#include "croft/formats/models/obj_file.hpp"
#include "croft/output/glb_meshes.hpp"

namespace croft {
namespace {

class ObjWriter final : public Writer {
 public:
  explicit ObjWriter(const std::filesystem::path& folder) : file_(folder / "meshes.obj") {}

  InOrder encode(const Chunk& chunk) override {
    return [this, batches = chunk.meshes] {
      for (const MeshBatch& batch : batches) {
        for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
          file_.add(exported_name(batch, row), batch.meshes[row]);
        }
      }
    };
  }
  void finish() override { file_.finish(); }
  void publish() override { file_.publish(); }

 private:
  ObjFile file_;
};

}  // namespace

std::unique_ptr<Writer> obj_writer(const std::filesystem::path& folder) { return std::make_unique<ObjWriter>(folder); }

}  // namespace croft
