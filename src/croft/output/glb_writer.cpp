#include "croft/output/glb_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "croft/core/error.hpp"
#include "croft/formats/glb_models.hpp"
#include "croft/formats/gltf_axes.hpp"
#include "croft/output/glb_chunk.hpp"
#include "croft/output/glb_extras.hpp"
#include "croft/output/glb_meshes.hpp"
#include "croft/output/glb_terrain.hpp"

namespace croft {
namespace {

class GlbWriter final : public Writer {
 public:
  GlbWriter(const std::filesystem::path& file, std::span<const Asset> assets, GlbOptions options)
      : assets_(assets),
        options_(std::move(options)),
        looks_(options_.looks != nullptr ? *options_.looks : plain_looks_),
        file_(file),
        models_(file_, options_.share_texture),
        terrains_(file_, models_, looks_),
        asset_meshes_(assets.size(), -1) {
    for (std::size_t index = 0; index < assets.size(); ++index) {
      ensure(asset_indices_.emplace(text_code(assets[index].name), index).second, "assets have different names");
    }
  }

  InOrder encode(const Chunk& chunk) override {
    const bool is_plain = options_.settings.plain_nodes;
    const Chunk bare{.cell = chunk.cell, .on_main_grid = chunk.on_main_grid};
    return [this, converted = std::make_shared<GlbChunk>(to_glb_chunk(is_plain ? bare : chunk, asset_indices_)),
            plain = std::make_shared<std::vector<PlainNode>>(plain_nodes(is_plain ? chunk : bare, asset_indices_)),
            terrains = std::make_shared<std::vector<GlbTerrain>>(to_glb_terrains(chunk, looks_)),
            meshes = to_glb_meshes(chunk), markers = data_nodes(chunk, assets_)] {
      write(*converted, *terrains);
      add_plain_nodes(*plain);
      add_meshes(meshes);
      for (const std::string& marker : markers) {
        cell_.children.push_back(file_.add(GlbFile::List::nodes, marker));
      }
    };
  }

  void finish() override {
    close_cell();
    check_size();
    file_.finish();
  }

  void publish() override { file_.publish(); }

 private:
  /// The cell being written. Its node comes last, when its children are known.
  struct Cell {
    std::string name;
    Vec3 origin;
    std::vector<int> children;
  };

  void write(const GlbChunk& chunk, std::span<const GlbTerrain> terrains) {
    if (cell_.name != chunk.cell) {
      close_cell();
      cell_ = {chunk.cell, chunk.origin};
    }
    for (const GlbTerrain& terrain : terrains) {
      cell_.children.push_back(terrains_.add(terrain));
    }
    for (const auto& [kind, instances] : chunk.instances) {
      add_instances(kind, instances);
    }
    check_size();
  }

  void add_meshes(const std::vector<GlbMesh>& meshes) {
    for (const auto& [name, model, extras] : meshes) {
      add_child(name, models_.add_model(name, model, extras), "");
      check_size();
    }
  }

  int mesh_of_asset(std::size_t index) {
    const Asset& asset = assets_[index];
    int& mesh = asset_meshes_[index];
    const auto add = [&] { mesh = models_.add_model(asset.name, asset.model, collider_extras(asset)); };
    if (mesh < 0 && options_.share_asset) {
      file_.add_outside(add, [&](std::string_view bytes) { return options_.share_asset(asset, bytes); });
    } else if (mesh < 0) {
      add();
    }
    return mesh;
  }

  void add_plain_nodes(std::span<const PlainNode> nodes) {
    for (const auto& [asset, name, members] : nodes) {
      if (assets_[asset].marker.empty()) {
        add_child(name, mesh_of_asset(asset), members);
      }
    }
    check_size();
  }

  void add_instances(const GlbInstanceKind& kind, const GlbInstances& instances) {
    const Asset& asset = assets_[kind.asset];
    if (!asset.marker.empty()) {
      return;
    }
    const int mesh = mesh_of_asset(kind.asset);
    file_.use_extension("EXT_mesh_gpu_instancing");
    const int translations = file_.add_vectors(instances.translations, GlbFile::Use::other);
    const int rotations = file_.add_vectors(instances.rotations, GlbFile::Use::other);
    const int scales = file_.add_vectors(instances.scales, GlbFile::Use::other);
    add_child(fmt::format("{}_{}{}", kind.node, asset.name, kind.mirrored ? "_mirrored" : ""), mesh,
              fmt::format(R"({},"extensions":{{"EXT_mesh_gpu_instancing":{{"attributes":)"
                          R"({{"TRANSLATION":{},"ROTATION":{},"SCALE":{}}}}}}})",
                          kind.mirrored ? R"(,"scale":[-1,1,1])" : "", translations, rotations, scales));
  }

  void add_child(std::string_view name, int mesh, std::string_view more_members) {
    cell_.children.push_back(file_.add(
        GlbFile::List::nodes, fmt::format(R"({{"name":{},"mesh":{}{}}})", json_string(name), mesh, more_members)));
  }

  void close_cell() {
    if (cell_.children.empty()) {
      return;
    }
    const Vec3 place = to_gltf(cell_.origin - options_.settings.origin) + Vec3{};  // Without -0.
    const int node = file_.add(GlbFile::List::nodes,
                               fmt::format(R"({{"name":"{}","translation":[{},{},{}],"children":[{}]}})", cell_.name,
                                           place.x, place.y, place.z, fmt::join(cell_.children, ",")));
    file_.add(GlbFile::List::roots, fmt::to_string(node));
  }

  void check_size() const {
    if (const std::uint64_t bytes = file_.size(); bytes > options_.limit) {
      refuse_large_glb(bytes);
    }
  }

  std::span<const Asset> assets_;
  std::map<double, std::size_t> asset_indices_;
  GlbOptions options_;
  GroundLooks plain_looks_{std::span<const TerrainMaterial>()};
  const GroundLooks& looks_;
  GlbFile file_;
  GlbModels models_;
  GlbTerrains terrains_;
  /// -1 until it is added.
  std::vector<int> asset_meshes_;
  Cell cell_;
};

}  // namespace

std::unique_ptr<Writer> glb_writer(const std::filesystem::path& file, std::span<const Asset> assets,
                                   GlbOptions options) {
  return std::make_unique<GlbWriter>(file, assets, std::move(options));
}

std::uint64_t glb_size(std::uint64_t terrain_vertices, std::uint64_t instances) {
  constexpr std::uint64_t kVertexBytes = 12 + 12 + 8, kInstanceBytes = 12 + 16 + 12;
  // So that an absurd count cannot wrap around to a size that fits.
  constexpr std::uint64_t kMostCounted = std::uint64_t{1} << 57;
  return std::min(terrain_vertices, kMostCounted) * kVertexBytes + std::min(instances, kMostCounted) * kInstanceBytes;
}

void refuse_large_glb(std::uint64_t bytes) {
  constexpr double kGibibyte = 1 << 30;
  throw Error(fmt::format(
      "world.glb would take at least {:.2f} GiB, and the limit is {} GiB; build a part with --region, raise the "
      "world's spacing, or make per-cell output with --format gltf or --format cells",
      static_cast<double>(bytes) / kGibibyte, kGlbLimit / kGibibyte));
}

}  // namespace croft
