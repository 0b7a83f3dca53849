#include "croft/output/folders/folder_writer.hpp"

#include <algorithm>

#include "croft/core/version.hpp"
#include "croft/data/point_order.hpp"
#include "croft/output/cells/stored_catalog.hpp"
#include "croft/output/folders/export_names.hpp"
#include "croft/output/terrain_vertices.hpp"

namespace croft {
namespace {

std::uint64_t context_of(const FolderExport& job) {
  const auto [x, y, z] = job.settings.origin;
  Signature all = Signature().add(source_fingerprint()).add(job.settings.plain_nodes ? 1 : 0).add_number(job.cell_size);
  return all.add_number(x)
      .add_number(y)
      .add_number(z)
      .add_text(store_catalog(job.catalog, [](const auto&, const auto&) {}))
      .low;
}

void gather_into(Chunk& all, const Chunk& part) {
  all.cell = part.cell;
  all.on_main_grid = part.on_main_grid;
  std::ranges::copy(part.terrain, std::back_inserter(all.terrain));
  std::ranges::copy(part.meshes, std::back_inserter(all.meshes));
  std::ranges::copy(part.volumes, std::back_inserter(all.volumes));
  std::ranges::copy(part.instances, std::back_inserter(all.instances));
}

// The items of a spawn, and the chunks of a full cell, each come as a batch.
std::vector<InstanceBatch> one_for_each_spawn(std::span<const InstanceBatch> batches) {
  std::map<std::string, std::vector<Points>> parts;
  std::ranges::for_each(batches, [&](const InstanceBatch& batch) { parts[batch.node].push_back(batch.points); });
  std::vector<InstanceBatch> joined;
  joined.reserve(parts.size());
  for (const auto& [spawn, points] : parts) {
    joined.push_back({spawn, points.size() == 1 ? points[0] : sorted_by_id(concatenate(points))});
  }
  return joined;
}

std::set<double> asset_codes_in(const Chunk& chunk) {
  std::set<double> codes;
  for (const auto& [spawn, points] : chunk.instances) {
    const Numbers& assets = points.attributes.find(kAssetAttribute)->parts[0];
    for (std::size_t row = 0; row < std::min(points.size, assets.is_constant() ? 1 : points.size); ++row) {
      codes.insert(assets[row]);
    }
  }
  return codes;
}

}  // namespace

FolderWriter::FolderWriter(const std::filesystem::path& folder, const FolderExport& job)
    : job_(job), folder_(folder, job.settings.force), context_(context_of(job)) {}

void FolderWriter::note_key(const CellName& cell, const Signature& key) {
  const std::scoped_lock lock(mutex_);
  keys_[cell] = Signature(key).add(context_).low;
}

std::string FolderWriter::write_whole(const Chunk& cell) {
  Chunk whole;
  gather_into(whole, cell);
  if (whole.empty()) {
    return "";
  }
  const auto key = keys_.find(cell.cell);
  return folder_.group(cell_stem(cell.cell), key != keys_.end() ? key->second : 0, [&](Files& files) {
    whole.instances = one_for_each_spawn(whole.instances);
    return write_cell(whole, files);
  });
}

InOrder FolderWriter::encode(const Chunk& chunk) {
  return [this, chunk, codes = asset_codes_in(chunk), note = chunk.parts == 1 ? write_whole(chunk) : ""]() mutable {
    used_.merge(codes);
    std::ranges::copy(chunk.curves, std::back_inserter(curves_));
    see(chunk);
    if (chunk.parts > 1) {
      gather_into(gathered_, chunk);
      note = chunk.part + 1 == chunk.parts ? write_whole(std::exchange(gathered_, {})) : "";
    }
    if (!note.empty()) {
      notes_[chunk.cell] = note;
    }
  };
}

void FolderWriter::finish() {
  folder_.group("", 0, [&](Files& files) {
    write_rest(files);
    return "";
  });
  folder_.finish();
}

void FolderWriter::publish() {
  if (const std::size_t deleted = folder_.publish(); job_.settings.note_deleted) {
    job_.settings.note_deleted(deleted);
  }
}

bool FolderWriter::gather_terrain(const Chunk& chunk) {
  std::map<std::string, int> counts;
  return std::ranges::all_of(chunk.terrain, [&](const TerrainPatch& patch) {
    const Window window = terrain_vertices(job_.region, patch.vertices.spacing);
    if (!TerrainSheet::can_hold(window)) {
      return false;
    }
    // An item that is coarser than the cells is missing from some.
    TerrainSheet* sheet = nullptr;
    while (sheet == nullptr || sheet->window().spacing != window.spacing) {
      sheet = &sheets_.try_emplace(terrain_item_name(patch.node, counts[patch.node]++), window).first->second;
    }
    sheet->add(patch);
    return true;
  });
}

std::vector<FolderWriter::SheetNote> FolderWriter::write_sheets(SheetMaker make) {
  std::vector<std::string_view> names;
  std::ranges::for_each(sheets_, [&](const auto& entry) { names.push_back(entry.first); });
  std::vector<SheetNote> notes;
  for (const auto& entry : sheets_) {
    const std::string name = safe_file_name(entry.first, names);
    notes.push_back({name, folder_.group("terrain " + name, combine(context_, entry.second.hash()), [&](Files& files) {
                       return make(name, entry.second, job_.catalog.materials, job_.settings.origin, files);
                     })});
  }
  return notes;
}

std::vector<const Asset*> FolderWriter::used_assets(std::optional<Engine> engine) const {
  std::vector<const Asset*> assets;
  for (const Asset& asset : job_.catalog.assets) {
    if (used_.contains(text_code(asset.name))) {
      assets.push_back(&asset);
      if (engine) {
        check_engine_use(asset, *engine, job_.catalog.instance_attributes);
      }
    }
  }
  return assets;
}

Metres FolderWriter::view_distance(const Chunk& cell) const {
  const std::set<double> codes = asset_codes_in(cell);
  Metres furthest = cell.on_main_grid ? kInfinity : 0;
  for (const Asset& asset : job_.catalog.assets) {
    furthest =
        codes.contains(text_code(asset.name)) ? std::max(furthest, asset.cull_distance + job_.catalog.drift) : furthest;
  }
  return furthest;
}

const GroundLooks& FolderWriter::looks() const {
  looks_made_.call([&] { looks_.emplace(job_.catalog.materials); });
  return looks_.value();
}

}  // namespace croft
