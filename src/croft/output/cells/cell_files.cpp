#include "croft/output/cells/cell_files.hpp"

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/version.hpp"
#include "croft/output/cells/cell_file.hpp"
#include "croft/output/cells/stored_catalog.hpp"

namespace croft {
namespace {

namespace fs = std::filesystem;

// Its name ends in 16 hexadecimal digits and one of our endings.
bool is_ours(const fs::path& file) {
  const std::string stem = utf8(file.stem());
  const bool is_hashed =
      stem.size() >= 16 && stem.find_first_not_of("0123456789abcdef", stem.size() - 16) == std::string::npos;
  return is_hashed && (file.extension() == ".cell" ||
                       (stem.size() == 16 && (file.extension() == ".glb" || file.extension() == ".image")));
}

void link_or_copy(const fs::path& from, const fs::path& to) {
  std::error_code problem;
  if (fs::create_hard_link(from, to, problem); problem == std::errc::no_such_file_or_directory) {
    create_folder(to.parent_path());
    fs::create_hard_link(from, to, problem);
  }
  if (problem) {
    write_file(to, read_file(from));
  }
}

}  // namespace

CellFiles::CellFiles(fs::path folder, const Catalog& catalog, Metres cell_size, bool trusts)
    : folder_(std::move(folder)),
      cell_size_(cell_size),
      trusts_(trusts),
      proxies_(catalog),
      catalog_json_(store_catalog(catalog, [&](const std::string& path, const auto& write) { keep(path, write); })),
      looks_(hash_text(catalog_json_)) {}

Signature CellFiles::file_key(const CellName& cell, const Signature& key) const {
  return Signature(key).add(source_fingerprint()).add(cell.size >= cell_size_ ? looks_ : 0);
}

void CellFiles::keep(const std::string& path, const std::function<void(const fs::path&)>& write) {
  const std::scoped_lock lock(mutex_);
  if (std::error_code missing;
      kept_.insert(path).second && (!trusts_ || fs::file_size(folder_ / utf8_path(path), missing) == 0 || missing)) {
    create_folder((folder_ / utf8_path(path)).parent_path());
    write(folder_ / utf8_path(path));
  }
}

bool CellFiles::is_whole(const CellName& cell, const CellRecord& record) const {
  std::error_code unknown;
  return (record.bytes == 0 ||
          fs::file_size(folder_ / utf8_path(cell_path(cell, record.hash)), unknown) == record.bytes) &&
         std::ranges::all_of(record.images, [&](std::uint64_t image) {
           return fs::exists(folder_ / utf8_path(image_path(image)), unknown);
         });
}

void CellFiles::write_cell(const CellName& cell, std::span<const std::string> parts, const BuildTotals& totals,
                           std::vector<std::uint64_t> images, CellRecord& record) const {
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
  if (const fs::path path = folder_ / utf8_path(cell_path(cell, record.hash));
      !is_whole(cell, record) || read_file(path) != file) {
    create_folder(path.parent_path());
    write_file(path, file);
  }
}

InOrder CellFiles::encode(const Chunk& chunk, CellRecord& record) {
  std::vector<std::string> parts;
  std::vector<std::uint64_t> hashes;
  if (ImagesUsed images; !chunk.empty()) {
    parts.push_back(encode_cell_part(chunk, chunk.cell.size >= cell_size_ ? proxies_.make(chunk) : Proxy(), images));
    store_images(images, [&](const std::string& path, const auto& write) { keep(path, write); });
    std::ranges::transform(images, std::back_inserter(hashes), [](const auto& image) { return image.first; });
  }
  if (chunk.parts == 1) {
    write_cell(chunk.cell, parts, chunk.totals, std::move(hashes), record);
    return nullptr;
  }
  return [this, &record, cell = chunk.cell, totals = chunk.totals, is_last = chunk.part + 1 == chunk.parts,
          parts = std::move(parts), hashes]() mutable {
    std::ranges::move(parts, std::back_inserter(gathered_.parts));
    std::ranges::copy(hashes, std::back_inserter(gathered_.images));
    gathered_.totals += totals;
    if (is_last) {
      write_cell(cell, gathered_.parts, gathered_.totals, gathered_.images, record);
      gathered_ = {};
    }
  };
}

void CellFiles::adopt(const CellName& cell, const CellRecord& record, const fs::path& from) {
  for (const std::uint64_t image : record.images) {
    keep(image_path(image), [&](const fs::path& to) { link_or_copy(from / utf8_path(image_path(image)), to); });
  }
  if (record.bytes > 0) {
    const std::string path = cell_path(cell, record.hash);
    std::error_code problem;
    if (fs::create_hard_link(from / utf8_path(path), folder_ / utf8_path(path), problem);
        problem && !(trusts_ && is_whole(cell, record))) {
      link_or_copy(from / utf8_path(path), folder_ / utf8_path(path));
    }
  }
}

void delete_unnamed_cell_files(const fs::path& folder, const Manifest& manifest,
                               std::optional<std::chrono::hours> age) {
  std::vector<std::uint64_t> named;
  for (const auto& [cell, record] : manifest.cells) {
    named.push_back(hash_text(cell_path(cell, record.hash)));
    std::ranges::transform(record.images, std::back_inserter(named),
                           [](std::uint64_t image) { return hash_text(image_path(image)); });
  }
  std::ranges::sort(named);
  std::vector<fs::path> folders{"assets"};
  std::error_code ignored;
  for (const fs::directory_entry& grid : fs::directory_iterator(folder / "cells", ignored)) {
    folders.push_back("cells" / grid.path().filename());
  }
  for (const fs::path& inner : folders) {
    // On shared storage, other machines may be writing them.
    if (!age) {
      delete_abandoned_files(folder / inner);
    }
    for (const fs::directory_entry& file : fs::directory_iterator(folder / inner, ignored)) {
      const std::string path = utf8(inner / file.path().filename());
      if (is_ours(file.path()) && !std::ranges::binary_search(named, hash_text(path)) &&
          manifest.catalog.find(path) == std::string::npos &&
          (!age || file.last_write_time(ignored) < fs::file_time_type::clock::now() - *age)) {
        fs::remove(file.path(), ignored);
      }
    }
    if (!age && fs::is_directory(folder / inner, ignored)) {
      // This fails unless it is empty.
      fs::remove(folder / inner, ignored);
    }
  }
}

}  // namespace croft
