#include "croft/output/export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/engine/disk_cache.hpp"
#include "croft/output/cells/cells_writer.hpp"
#include "croft/output/cells/stored_build.hpp"
#include "croft/output/csv_writer.hpp"
#include "croft/output/fbx_writer.hpp"
#include "croft/output/folders/folder_writers.hpp"
#include "croft/output/geojson_writer.hpp"
#include "croft/output/glb_writer.hpp"
#include "croft/output/navigation/navigation_mesh.hpp"
#include "croft/output/obj_writer.hpp"
#include "croft/output/recentred_writer.hpp"
#include "croft/output/size_limits.hpp"

namespace croft {
namespace {

// Each is written in a folder of its name.
const std::map<std::string, decltype(&gltf_folder_writer)> kFolderFormats{{"gltf", gltf_folder_writer},
                                                                          {"usd", usd_folder_writer},
                                                                          {"godot", godot_folder_writer},
                                                                          {"unity", unity_folder_writer},
                                                                          {"unreal", unreal_folder_writer}};

std::set<std::string> chosen_formats(const std::vector<std::string>& formats, std::vector<std::string> known,
                                     const ExportSettings& settings) {
  known.insert(known.end(), {"glb", "csv", "obj", "fbx", "geojson", "none"});
  std::ranges::transform(kFolderFormats, std::back_inserter(known), [](const auto& format) { return format.first; });
  std::set<std::string> wanted;
  for (const std::string& format : formats.empty() ? std::vector<std::string>{"glb"} : formats) {
    if (const std::string& name = *wanted.emplace(trimmed(format)).first; std::ranges::count(known, name) == 0) {
      throw Error(fmt::format("there is no format {}; {}", in_quotes(name), suggest(name, known)));
    }
  }
  if (settings.origin != Vec3{} && wanted.contains("cells")) {
    throw Error("the format cells keeps the world's own coordinates; give --origin to `croft export` instead");
  }
  if (settings.plain_nodes && !wanted.contains("glb") && !wanted.contains("gltf")) {
    throw Error("--plain-nodes is for the formats glb and gltf; add one of those, or leave it out");
  }
  wanted.erase("none");
  return wanted;
}

std::set<std::string> world_formats(const std::vector<std::string>& formats, const ExportSettings& settings) {
  return chosen_formats(formats, {"cells", "navigation"}, settings);
}

// The files that were there stay as they were until all the writers have finished.
class Writers {
 public:
  Writers(const std::set<std::string>& formats, const FolderExport& job, const std::filesystem::path& folder) {
    const Catalog& catalog = job.catalog;
    const Vec3 origin = job.settings.origin;
    create_folder(folder);
    delete_abandoned_files(folder);
    if (formats.contains("glb")) {
      all_.push_back(
          glb_writer(folder / "world.glb", catalog.assets, {job.settings, &looks_.emplace(catalog.materials)}));
    }
    if (formats.contains("csv")) {
      all_.push_back(recentred(csv_writer(folder, catalog.instance_attributes), origin));
      all_.push_back(recentred(volumes_csv_writer(folder, catalog.volume_attributes), origin));
    }
    if (formats.contains("obj")) {
      all_.push_back(recentred(obj_writer(folder), origin));
    }
    if (formats.contains("fbx")) {
      all_.push_back(recentred(fbx_writer(folder / "meshes.fbx"), origin));
    }
    if (formats.contains("geojson")) {
      all_.push_back(geojson_writer(folder, catalog.map, origin));
    }
    for (const auto& [name, make] : kFolderFormats) {
      if (formats.contains(name)) {
        all_.push_back(folders_.emplace_back(make(folder / utf8_path(name), job)));
      }
    }
  }

  bool wants_keys() const { return !folders_.empty(); }
  void note_key(const CellName& cell, const Signature& key) const {
    std::ranges::for_each(folders_, [&](const auto& writer) { writer->note_key(cell, key); });
  }

  void add(std::shared_ptr<Writer> writer) { all_.push_back(std::move(writer)); }

  InOrder operator()(const Chunk& chunk) const {
    std::vector<InOrder> rests(all_.size());
    std::ranges::transform(all_, rests.begin(), [&](const auto& writer) { return writer->encode(chunk); });
    return [waiting = std::move(rests)] {
      for (const InOrder& rest : waiting) {
        if (rest) {
          rest();
        }
      }
    };
  }

  void publish() const {
    std::ranges::for_each(all_, &Writer::finish);
    std::ranges::for_each(all_, &Writer::publish);
  }

 private:
  std::optional<GroundLooks> looks_;
  std::vector<std::shared_ptr<Writer>> all_;
  std::vector<std::shared_ptr<FolderWriter>> folders_;
};

std::shared_ptr<Writer> navigation_writer_for(World& world, const FolderExport& job,
                                              const std::filesystem::path& folder) {
  std::vector<WalkableTile> tiles = navigation_in(world, job.region);
  for (WalkableTile& tile : tiles) {
    for (Triangle& triangle : tile.triangles) {
      std::ranges::for_each(triangle, [&](Vec3& corner) { corner = corner - job.settings.origin; });
    }
  }
  return navigation_writer(folder, tiles);
}

}  // namespace

void check_formats(const std::vector<std::string>& formats, const ExportSettings& settings) {
  world_formats(formats, settings);
}

void check_terrain_fits_formats(World& world, const Region& region, const std::vector<std::string>& formats,
                                const ExportSettings& settings) {
  check_terrain_fits(world, region, world_formats(formats, settings));
}

Catalog catalog_for_formats(World& world, const std::vector<std::string>& formats, const ExportSettings& settings) {
  const std::set<std::string> wanted = world_formats(formats, settings);
  return catalog_of(world, wanted.contains("csv") || wanted.contains("unreal"));
}

BuildTotals export_world(World& world, BuildRequest request, const std::vector<std::string>& formats,
                         const std::filesystem::path& folder, const ExportSettings& settings) {
  const std::set<std::string> wanted = world_formats(formats, settings);
  world.products();
  if (wanted.empty()) {
    return world.build(request);
  }
  check_export_fits(world, request, wanted, folder);
  const Catalog catalog = catalog_for_formats(world, formats, settings);
  const FolderExport job{catalog, settings, request.region, request.cell_size};
  Writers writers(wanted, job, folder);
  if (wanted.contains("navigation")) {
    writers.add(navigation_writer_for(world, job, folder));
  }
  std::shared_ptr<CellsWriter> cells;
  if (wanted.contains("cells")) {
    writers.add(cells = std::make_shared<CellsWriter>(folder, catalog, request, world.evaluator().has_caches()));
    // Alone, the folder serves as its own cache. Other formats need every cell, and so do colleagues.
    const std::shared_ptr<DiskCache>& disk = world.evaluator().options().disk;
    request.keeps_cells = wanted.size() > 1 || (disk && disk->has_team());
  }
  if (const bool trusts = world.evaluator().has_caches(); cells || (trusts && writers.wants_keys())) {
    request.wanted = [&, trusts](const CellName& cell, const Signature& key) {
      if (trusts) {
        writers.note_key(cell, key);
      }
      return !cells || cells->needs(cell, key) || wanted.size() > 1;
    };
  }
  request.take = std::cref(writers);
  BuildTotals totals = world.build(request);
  writers.publish();
  if (cells) {
    const std::uint64_t built = totals.cells_built;
    totals = cells->totals();
    totals.cells_built = built;
  }
  return totals;
}

void export_made_cells(World& world, const MadeCells& made, const std::vector<std::string>& formats,
                       const std::filesystem::path& folder, const ExportSettings& settings) {
  const std::set<std::string> wanted = world_formats(formats, settings);
  if (wanted.empty()) {
    return;
  }
  check_export_fits(made.manifest.totals(), wanted, folder);
  BuildRequest request{.region = made.manifest.region, .cell_size = made.manifest.cell_size};
  const FolderExport job{*made.catalog, settings, request.region, request.cell_size};
  Writers writers(wanted, job, folder);
  if (wanted.contains("navigation")) {
    writers.add(navigation_writer_for(world, job, folder));
  }
  if (wanted.size() > wanted.count("cells")) {
    std::ranges::for_each(made.keys, [&](const auto& cell) { writers.note_key(cell.first, cell.second); });
    request.take = std::cref(writers);
    with_threads(world.evaluator().options().threads,
                 [&] { StoredBuild(made.folder, made.manifest, made.catalog).replay(request); });
  }
  if (wanted.contains("cells")) {
    const auto cells = std::make_shared<CellsWriter>(folder, *made.catalog, request, !made.keys.empty());
    cells->adopt(made.manifest.cells, made.folder);
    writers.add(cells);
  }
  writers.publish();
}

BuildTotals export_build(const StoredBuild& build, BuildRequest request, const std::vector<std::string>& formats,
                         const std::filesystem::path& folder, const ExportSettings& settings) {
  const std::set<std::string> wanted = chosen_formats(formats, {}, settings);
  BuildTotals inside;
  for (const auto& [cell, record] : build.manifest().cells) {
    inside +=
        request.region.contains(overlap(cell.region(), build.manifest().region)) ? record.totals() : BuildTotals();
  }
  check_export_fits(inside, wanted, folder);
  const FolderExport job{*build.catalog(), settings, overlap(request.region, build.manifest().region),
                         build.manifest().cell_size};
  const Writers writers(wanted, job, folder);
  for (const auto& [cell, record] : build.manifest().cells) {
    if (writers.wants_keys() && request.region.contains(build.manifest().region)) {
      writers.note_key(cell, Signature().add(record.hash));
    }
  }
  request.take = std::cref(writers);
  BuildTotals totals;
  with_threads(0, [&] { totals = build.replay(request); });
  writers.publish();
  return totals;
}

}  // namespace croft
