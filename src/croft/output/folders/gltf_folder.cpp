#include <fmt/format.h>

#include "croft/formats/glb_models.hpp"
#include "croft/formats/gltf_axes.hpp"
#include "croft/output/folders/engine_texts.hpp"
#include "croft/output/folders/export_names.hpp"
#include "croft/output/folders/folder_writers.hpp"
#include "croft/output/glb_writer.hpp"

namespace croft {
namespace {

class GltfFolderWriter final : public FolderWriter {
 public:
  GltfFolderWriter(const std::filesystem::path& folder, const FolderExport& job)
      : FolderWriter(folder, job), proxies_(job.catalog) {}

 protected:
  void write_glb_file(const std::string& path, std::string_view to_top, const Chunk& chunk, Files& files) {
    const auto share = [&](const std::string& shared, std::string_view bytes) {
      files.put(shared, bytes);
      return fmt::format("{}{}", to_top, shared);
    };
    const std::filesystem::path written = folder_.scratch_path();
    const auto writer = glb_writer(
        written, job_.catalog.assets,
        {.settings = job_.settings,
         .looks = &looks(),
         .share_texture = [&](const Texture& texture) { return share(texture_path(texture), texture.bytes); },
         .share_asset =
             [&](const Asset& asset, std::string_view bytes) {
               return share(fmt::format("assets/{}.bin", safe_file_name(asset, job_.catalog.assets)), bytes);
             }});
    writer->encode(chunk)();
    writer->finish();
    writer->publish();
    files.adopt(path, written);
  }

  void write_model(const std::string& path, std::string_view name, const Model& model, Files& files) {
    const std::filesystem::path written = folder_.scratch_path();
    write_glb(written, name, model);
    files.adopt(path, written);
  }

  std::string write_cell(const Chunk& cell, Files& files) override {
    const std::string stem = cell_stem(cell.cell);
    write_glb_file(fmt::format("cells/{}.glb", stem), "../../", cell, files);
    const Vec3 corner = to_gltf(cell.origin() - job_.settings.origin) + Vec3{};  // Without -0.
    std::string entry = fmt::format(R"({{"file":"cells/{}.glb","size":{},"corner":[{},{},{}])", stem, cell.cell.size,
                                    corner.x, corner.y, corner.z);
    if (const Model proxy = cell.cell.size >= job_.cell_size ? model_of(proxies_.make(cell)) : Model();
        !proxy.parts.empty()) {
      write_model(fmt::format("proxies/{}.glb", stem), "proxy", proxy, files);
      entry += fmt::format(R"(,"proxy":"proxies/{}.glb")", stem);
    }
    const Metres distance = view_distance(cell);
    return entry + (distance < kInfinity ? fmt::format(R"(,"view_distance":{}}})", distance) : "}");
  }

  std::string asset_entry(const Asset& asset, Files& files) {
    std::vector<std::string> levels;
    for (const auto& [distance, model] : asset.lods) {
      const std::string path =
          fmt::format("assets/{}-lod{}.glb", safe_file_name(asset, job_.catalog.assets), levels.size() + 1);
      write_model(path, asset.name, model, files);
      levels.push_back(fmt::format(R"({{"distance":{},"file":"{}"}})", distance, path));
    }
    return fmt::format(
        R"({{"name":{},"shadows":{},"lods":[{}]{}}})", json_string(asset.name), asset.shadows, fmt::join(levels, ","),
        asset.cull_distance < kInfinity ? fmt::format(R"(,"cull_distance":{})", asset.cull_distance) : "");
  }

  void write_rest(Files& files) override {
    std::vector<std::string> assets, cells;
    std::ranges::transform(used_assets(std::nullopt), std::back_inserter(assets),
                           [&](const Asset* asset) { return asset_entry(*asset, files); });
    std::ranges::transform(notes_, std::back_inserter(cells), [](const auto& cell) { return cell.second; });
    if (!curves_.empty()) {
      write_glb_file("curves.glb", "", {.curves = curves_}, files);
    }
    files.put("cells.json", fmt::format("{{\"format\":1,\n\"assets\":[\n{}\n],\n\"cells\":[\n{}\n]}}\n",
                                        fmt::join(assets, ",\n"), fmt::join(cells, ",\n")));
    files.put("README.md", engine_texts().at("gltf"));
  }

  ProxyMaker proxies_;
};

}  // namespace

std::unique_ptr<FolderWriter> gltf_folder_writer(const std::filesystem::path& folder, const FolderExport& job) {
  return std::make_unique<GltfFolderWriter>(folder, job);
}

}  // namespace croft
