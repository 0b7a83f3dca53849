#include "croft/output/obj_writer.hpp"

#include <fmt/format.h>

#include <iterator>
#include <map>

#include "croft/core/files.hpp"
#include "croft/core/text.hpp"
#include "croft/data/mesh.hpp"
#include "croft/formats/gltf_axes.hpp"
#include "croft/output/glb_meshes.hpp"

namespace croft {
namespace {

// OBJ numbers its lines of each kind from 1, through the whole file.
class ObjWriter final : public Writer {
 public:
  explicit ObjWriter(const std::filesystem::path& folder) : file_(folder / "meshes.obj") {}

  InOrder encode(const Chunk& chunk) override {
    return [this, batches = chunk.meshes] {
      for (const MeshBatch& batch : batches) {
        for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
          write(exported_name(batch, row), batch.meshes[row]);
        }
      }
    };
  }
  void finish() override {}
  void publish() override { file_.publish(); }

 private:
  void write(const std::string& name, const Mesh& mesh) {
    std::string text = fmt::format("o {}\n", printable(name));
    const auto out = std::back_inserter(text);
    for (const Vec3 position : mesh.positions) {
      const Vec3 place = to_gltf(position) + Vec3{};  // Without -0.
      fmt::format_to(out, "v {} {} {}\n", place.x, place.y, place.z);
    }
    // OBJ's pictures start at the bottom.
    const auto uvs = numbered(mesh.uvs, uvs_, [&](auto uv) { fmt::format_to(out, "vt {} {}\n", uv[0], 1 - uv[1]); });
    const auto normals = numbered(mesh.normals, normals_, [&](auto normal) {
      fmt::format_to(out, "vn {}\n", fmt::join(to_float3(to_gltf(to_vec3(normal))), " "));
    });
    for (std::size_t corner = 0; corner < mesh.corners.size(); ++corner) {
      fmt::format_to(out, "{} {}", corner % 3 == 0 ? "f" : "", positions_ + mesh.corners[corner] + 1);
      if (!uvs.empty()) {
        fmt::format_to(out, "/{}", uvs[corner]);
      }
      if (!normals.empty()) {
        fmt::format_to(out, "{}/{}", uvs.empty() ? "/" : "", normals[corner]);
      }
      text += corner % 3 == 2 ? "\n" : "";
    }
    positions_ += mesh.positions.size();
    file_.append(text);
  }

  // Writes each distinct value once, and returns the number of each corner's.
  template <class T, class WriteLine>
  static std::vector<std::uint64_t> numbered(const std::vector<T>& values, std::uint64_t& lines,
                                             const WriteLine& write_line) {
    std::map<T, std::uint64_t> known;
    std::vector<std::uint64_t> numbers;
    numbers.reserve(values.size());
    for (const T& value : values) {
      const auto [entry, is_new] = known.try_emplace(value, lines + 1);
      if (is_new) {
        write_line(value);
        ++lines;
      }
      numbers.push_back(entry->second);
    }
    return numbers;
  }

  PendingFile file_;
  std::uint64_t positions_ = 0, uvs_ = 0, normals_ = 0;
};

}  // namespace

std::unique_ptr<Writer> obj_writer(const std::filesystem::path& folder) { return std::make_unique<ObjWriter>(folder); }

}  // namespace croft
