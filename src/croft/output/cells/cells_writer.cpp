#include "croft/output/cells/cells_writer.hpp"

#include <algorithm>

#include "croft/core/paths.hpp"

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
    return parse_manifest(text, utf8(file));
  } catch (const Error&) {
    constexpr std::string_view kStart = "{\n\"kind\":\"croft cells\",\n\"format\":1,";
    if (text.starts_with(kStart) || kStart.starts_with(text)) {
      return {};
    }
    throw;
  }
}

}  // namespace

CellsWriter::CellsWriter(const fs::path& folder, const Catalog& catalog, const BuildRequest& request, bool trusts)
    : folder_(folder),
      lock_(folder),
      trusts_(trusts),
      old_cells_(manifest_in(folder).cells),
      files_(folder, catalog, request.cell_size, trusts),
      manifest_{request.region, request.cell_size, catalog.drift, files_.catalog_json()} {}

CellsWriter::~CellsWriter() {
  try {
    if (!published_) {
      manifest_ = manifest_in(folder_);
    }
    delete_unnamed_cell_files(folder_, manifest_);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next build deletes them.
  }
}

bool CellsWriter::needs(const CellName& cell, const Signature& key) {
  const Signature full = files_.file_key(cell, key);
  const auto old = old_cells_.find(cell);
  const bool is_there =
      trusts_ && old != old_cells_.end() && old->second.key == full && files_.is_whole(cell, old->second);
  const std::scoped_lock lock(mutex_);
  manifest_.cells[cell] = is_there ? old->second : CellRecord{full};
  return !is_there;
}

InOrder CellsWriter::encode(const Chunk& chunk) { return files_.encode(chunk, manifest_.cells.at(chunk.cell)); }

void CellsWriter::adopt(const std::map<CellName, CellRecord>& cells, const fs::path& from) {
  manifest_.cells = cells;
  std::ranges::for_each(cells, [&](const auto& cell) { files_.adopt(cell.first, cell.second, from); });
}

void CellsWriter::finish() {
  old_cells_.clear();
  write_manifest(manifest_, pending_.emplace(folder_ / kManifestName));
}

void CellsWriter::publish() {
  pending_.value().publish();
  published_ = true;
}

}  // namespace croft
