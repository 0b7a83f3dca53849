#include "croft/output/cells/cells_writer.hpp"

#include <algorithm>

#include "croft/core/version.hpp"
#include "croft/output/cells/cell_file.hpp"
#include "croft/output/cells/stored_catalog.hpp"

namespace croft {
namespace {

namespace fs = std::filesystem;

// Someone else's manifest.json is never replaced. A damaged one of ours is.
Manifest manifest_in(const fs::path& folder) {
  const fs::path file = folder / kManifestName;
  if (std::error_code unknown; !fs::exists(file, unknown)) {
    return {};
  }
  const std::string text = read_file(file);
  try {
    return parse_manifest(text, file.string());
  } catch (const Error&) {
    constexpr std::string_view kStart = "{\n\"kind\":\"croft cells\",\n\"format\":1,";
    if (text.starts_with(kStart) || kStart.starts_with(text)) {
      return {};
    }
    throw;
  }
}

// Its name ends in 16 hexadecimal digits and one of our endings.
bool is_ours(const fs::path& file) {
  const std::string stem = file.stem().string();
  const bool is_hashed =
      stem.size() >= 16 && stem.find_first_not_of("0123456789abcdef", stem.size() - 16) == std::string::npos;
  return is_hashed && (file.extension() == ".cell" ||
                       (stem.size() == 16 && (file.extension() == ".glb" || file.extension() == ".image")));
}

}  // namespace

CellsWriter::CellsWriter(const fs::path& folder, const Catalog& catalog, const BuildRequest& request, bool trusts)
    : folder_(folder),
      lock_(folder),
      trusts_(trusts),
      proxies_(catalog),
      manifest_{request.region, request.cell_size, catalog.drift},
      old_cells_(manifest_in(folder).cells) {
  manifest_.catalog = store_catalog(catalog, [&](const std::string& path, const auto& write) { keep(path, write); });
  looks_ = hash_text(manifest_.catalog);
}

CellsWriter::~CellsWriter() {
  try {
    if (!published_) {
      manifest_ = manifest_in(folder_);
    }
    delete_stale_files();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next build deletes them.
  }
}

void CellsWriter::keep(const std::string& path, const std::function<void(const fs::path&)>& write) {
  const std::scoped_lock lock(mutex_);
  if (std::error_code missing;
      kept_.insert(path).second && (!trusts_ || fs::file_size(folder_ / path, missing) == 0 || missing)) {
    create_folder((folder_ / path).parent_path());
    write(folder_ / path);
  }
}

bool CellsWriter::is_whole(const CellName& cell, const CellRecord& record) const {
  std::error_code unknown;
  return (record.bytes == 0 || fs::file_size(folder_ / cell_path(cell, record.hash), unknown) == record.bytes) &&
         std::ranges::all_of(record.images,
                             [&](std::uint64_t image) { return fs::exists(folder_ / image_path(image), unknown); });
}

bool CellsWriter::needs(const CellName& cell, const Signature& key) {
  const Signature full = Signature(key).add(source_fingerprint()).add(cell.size >= manifest_.cell_size ? looks_ : 0);
  const auto old = old_cells_.find(cell);
  const bool is_there = trusts_ && old != old_cells_.end() && old->second.key == full && is_whole(cell, old->second);
  const std::scoped_lock lock(mutex_);
  manifest_.cells[cell] = is_there ? old->second : CellRecord{full};
  return !is_there;
}

void CellsWriter::write_cell(const CellName& cell, std::span<const std::string> parts, const BuildTotals& totals,
                             std::vector<std::uint64_t> images) {
  CellRecord& record = manifest_.cells.at(cell);
  std::ranges::sort(images);
  images.erase(std::ranges::unique(images).begin(), images.end());
  record = {record.key,       0, 0, totals.instances, totals.terrain_samples, totals.mesh_faces, totals.digest,
            std::move(images)};
  if (parts.empty()) {
    return;
  }
  const std::string file = encode_cell(cell, parts);
  record.bytes = file.size();
  record.hash = ByteReader(std::string_view(file).substr(file.size() - sizeof(record.hash))).get<std::uint64_t>();
  if (const fs::path path = folder_ / cell_path(cell, record.hash);
      !is_whole(cell, record) || read_file(path) != file) {
    create_folder(path.parent_path());
    write_file(path, file);
  }
}

InOrder CellsWriter::encode(const Chunk& chunk) {
  std::vector<std::string> parts;
  std::vector<std::uint64_t> hashes;
  if (ImagesUsed images; !chunk.empty()) {
    parts.push_back(
        encode_cell_part(chunk, chunk.cell.size >= manifest_.cell_size ? proxies_.make(chunk) : Proxy(), images));
    store_images(images, [&](const std::string& path, const auto& write) { keep(path, write); });
    std::ranges::transform(images, std::back_inserter(hashes), [](const auto& image) { return image.first; });
  }
  if (chunk.parts == 1) {
    write_cell(chunk.cell, parts, chunk.totals, std::move(hashes));
    return nullptr;
  }
  return [this, cell = chunk.cell, totals = chunk.totals, is_last = chunk.part + 1 == chunk.parts,
          parts = std::move(parts), hashes]() mutable {
    std::ranges::move(parts, std::back_inserter(gathered_.parts));
    std::ranges::copy(hashes, std::back_inserter(gathered_.images));
    gathered_.totals += totals;
    if (is_last) {
      write_cell(cell, gathered_.parts, gathered_.totals, gathered_.images);
      gathered_ = {};
    }
  };
}

void CellsWriter::finish() {
  old_cells_.clear();
  write_manifest(manifest_, pending_.emplace(folder_ / kManifestName));
}

void CellsWriter::publish() {
  pending_.value().publish();
  published_ = true;
}

BuildTotals CellsWriter::totals() const {
  BuildTotals all;
  for (const auto& cell : manifest_.cells) {
    all += cell.second.totals();
  }
  return all;
}

void CellsWriter::delete_stale_files() const {
  std::vector<std::uint64_t> named;
  for (const auto& [cell, record] : manifest_.cells) {
    named.push_back(hash_text(cell_path(cell, record.hash)));
    std::ranges::transform(record.images, std::back_inserter(named),
                           [](std::uint64_t image) { return hash_text(image_path(image)); });
  }
  std::ranges::sort(named);
  std::vector<fs::path> folders{"assets"};
  std::error_code ignored;
  for (const fs::directory_entry& grid : fs::directory_iterator(folder_ / "cells", ignored)) {
    folders.push_back("cells" / grid.path().filename());
  }
  for (const fs::path& inner : folders) {
    delete_abandoned_files(folder_ / inner);
    for (const fs::directory_entry& file : fs::directory_iterator(folder_ / inner, ignored)) {
      const std::string path = (inner / file.path().filename()).generic_string();
      if (is_ours(file.path()) && !std::ranges::binary_search(named, hash_text(path)) &&
          manifest_.catalog.find(path) == std::string::npos) {
        fs::remove(file.path(), ignored);
      }
    }
    if (fs::is_directory(folder_ / inner, ignored)) {
      // This fails unless it is empty.
      fs::remove(folder_ / inner, ignored);
    }
  }
}

}  // namespace croft
