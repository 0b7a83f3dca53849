#include "croft/output/cells/stored_build.hpp"

#include <algorithm>

#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/data/curve.hpp"
#include "croft/data/mesh.hpp"
#include "croft/output/cells/stored_catalog.hpp"
#include "croft/output/terrain_vertices.hpp"

namespace croft {
namespace {

std::filesystem::path folder_at(const std::filesystem::path& path) {
  return path.filename() == kManifestName ? path.parent_path() : path;
}

Manifest read_manifest(const std::filesystem::path& folder, const FileView& files) {
  const std::filesystem::path file = folder / kManifestName;
  if (!files.version(file)) {
    throw Error({utf8(file)}, "there is no such file; name a folder that `croft build --format cells` wrote");
  }
  return parse_manifest(files.read(file), utf8(file));
}

template <class Batch, class Shape>
void keep_at_home(std::vector<Batch>& batches, Shapes<Shape> Batch::* member, const Region& region) {
  for (Batch& batch : batches) {
    Shapes<Shape>& shapes = batch.*member;
    shapes = shapes.subset(rows_where(shapes.size(), [&](std::size_t row) {
      const Vec2 home = home_of(shapes[row]);
      return region.contains(home.x, home.y);
    }));
  }
  std::erase_if(batches, [&](const Batch& batch) { return (batch.*member).size() == 0; });
}

void clip_to(const Region& region, Chunk& chunk) {
  for (TerrainPatch& patch : chunk.terrain) {
    patch.vertices = overlap(patch.vertices, terrain_vertices(region, patch.vertices.spacing));
  }
  std::erase_if(chunk.terrain,
                [](const TerrainPatch& patch) { return patch.vertices.width() < 2 || patch.vertices.height() < 2; });
  for (TerrainPatch& patch : chunk.terrain) {
    const Window covered = patch.vertices.grown(1);
    patch.heights = patch.heights.cropped(covered);
    patch.holes = patch.holes ? std::optional(patch.holes->cropped(covered)) : std::nullopt;
    for (auto& weights : patch.weights) {
      weights.second = weights.second.cropped(covered);
    }
  }
  for (InstanceBatch& batch : chunk.instances) {
    batch.points = batch.points.lying_in(region);
  }
  std::erase_if(chunk.instances, [](const InstanceBatch& batch) { return batch.points.size == 0; });
  keep_at_home(chunk.meshes, &MeshBatch::meshes, region);
  keep_at_home(chunk.volumes, &MeshBatch::meshes, region);
  keep_at_home(chunk.curves, &CurveBatch::curves, region);
}

}  // namespace

bool StoredBuild::is_at(const std::filesystem::path& path) {
  std::error_code unknown;
  return std::filesystem::exists(folder_at(path) / kManifestName, unknown) &&
         (path != folder_at(path) || !std::filesystem::exists(path / "world.toml", unknown));
}

StoredBuild::StoredBuild(const std::filesystem::path& path, const FileView& files)
    : folder_(folder_at(path)),
      manifest_(read_manifest(folder_, files)),
      catalog_(std::make_shared<Catalog>(load_catalog(manifest_.catalog, folder_))),
      restorer_([this](std::uint64_t hash) { return load_image(folder_, hash); }) {}

StoredBuild::StoredBuild(std::filesystem::path folder, Manifest manifest, std::shared_ptr<const Catalog> catalog)
    : folder_(std::move(folder)),
      manifest_(std::move(manifest)),
      catalog_(std::move(catalog)),
      restorer_([this](std::uint64_t hash) { return load_image(folder_, hash); }) {}

void StoredBuild::check(const Chunk& chunk) const {
  for (const TerrainPatch& patch : chunk.terrain) {
    ByteReader::require(std::ranges::all_of(
        patch.weights, [&](const auto& weights) { return weights.first < catalog_->materials.size(); }));
  }
  for (const InstanceBatch& batch : chunk.instances) {
    const Values& assets = *batch.points.attributes.find(kAssetAttribute);
    ByteReader::require(
        rows_where(batch.points.size, [&](std::size_t row) { return assets.parts[0][row] == 0; }).empty());
    for (const auto& [code, name] : assets.lexicon->texts()) {
      ByteReader::require(code == 0 || std::ranges::count(catalog_->assets, name, &Asset::name) == 1);
    }
  }
}

Cell StoredBuild::cell(const CellName& name) const {
  const auto record = manifest_.cells.find(name);
  if (record == manifest_.cells.end() || record->second.bytes == 0) {
    return {name};
  }
  const std::filesystem::path file = folder_ / utf8_path(cell_path(name, record->second.hash));
  const std::string bytes = read_file(file);
  try {
    // Only textures are shared, so other cells need not wait for each other.
    std::unique_lock lock(restorer_mutex_, std::defer_lock);
    MeshRestorer own([](std::uint64_t) { return ByteReader::require(false), ""; });
    if (!record->second.images.empty()) {
      lock.lock();
    }
    Cell cell = decode_cell(bytes, lock ? restorer_ : own);
    ByteReader::require(cell.name == name &&
                        bytes.ends_with(std::string_view(reinterpret_cast<const char*>(&record->second.hash), 8)));
    for (Chunk& chunk : cell.chunks) {
      chunk.on_main_grid = name.size == manifest_.cell_size;
      check(chunk);
    }
    return cell;
  } catch (const Error& error) {
    throw error.diagnostics()[0].where.file.empty() ? Error({utf8(file)}, error.what()) : error;
  }
}

BuildTotals StoredBuild::replay(const BuildRequest& request) const {
  const bool takes_all = request.region.contains(manifest_.region);
  std::vector<CellName> names;
  BuildTotals totals;
  for (const auto& [name, record] : manifest_.cells) {
    if (record.bytes > 0 && (takes_all || !overlap(name.region().grown(manifest_.drift), request.region).empty())) {
      names.push_back(name);
    }
    totals += takes_all ? record.totals() : BuildTotals();
  }
  std::ranges::sort(names, {}, usual_order);
  parallel_in_order(names.size(), [&](std::size_t index) -> InOrder {
    std::vector<InOrder> rests;
    BuildTotals part{.cells = 1};
    for (Chunk& chunk : cell(names[index]).chunks) {
      if (!takes_all) {
        clip_to(request.region, chunk);
        std::ranges::for_each(chunk.instances,
                              [&](const InstanceBatch& batch) { part.instances += batch.points.size; });
      }
      rests.push_back(request.take ? request.take(chunk) : nullptr);
    }
    return [&, index, part, waiting = std::move(rests)] {
      std::ranges::for_each(waiting, [](const InOrder& rest) { rest ? rest() : void(); });
      totals += takes_all ? BuildTotals() : part;
      if (request.progress) {
        request.progress(static_cast<double>(index + 1) / static_cast<double>(names.size()));
      }
    };
  });
  return totals;
}

}  // namespace croft
