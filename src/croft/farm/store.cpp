#include "croft/farm/store.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/output/cells/cell_files.hpp"

namespace croft::farm {
namespace {

namespace fs = std::filesystem;

constexpr Seal kReceiptSeal{"CROFTTSK"};
constexpr std::chrono::hours kTimeKept{7 * 24};
constexpr std::string_view kStoreMark = "croft-store";

void write_receipt(const fs::path& file, const Receipt& receipt) {
  ByteWriter writer = start_sealed(kReceiptSeal);
  put_cells(writer, receipt.cells);
  writer.put(receipt.cells_built);
  writer.put_count(receipt.warnings.size());
  for (const auto& [where, message] : receipt.warnings) {
    writer.put_text(where.file);
    writer.put(where.line);
    writer.put_text(message);
  }
  create_folder(file.parent_path());
  write_file(file, sealed(std::move(writer)));
}

Receipt read_receipt(const fs::path& file) {
  const std::string bytes = read_file(file);
  ByteReader reader = unsealed(bytes, kReceiptSeal);
  Receipt receipt{get_cells(reader), reader.get<std::uint64_t>()};
  for (std::size_t left = reader.get_count(); left > 0; --left) {
    receipt.warnings.push_back({{std::string(reader.get_text()), reader.get<int>()}, std::string(reader.get_text())});
  }
  return receipt;
}

// A listing is fresher than asking for a name, on a file system that remembers what was missing.
std::set<std::string> names_in(const fs::path& folder) {
  std::set<std::string> names;
  std::error_code absent;
  for (fs::directory_iterator entry(folder, absent); !absent && entry != end(entry); entry.increment(absent)) {
    if (const std::string name = utf8(entry->path().filename()); !name.starts_with('.')) {
      names.insert(name);
    }
  }
  return names;
}

}  // namespace

void put_cells(ByteWriter& writer, std::span<const Receipt::Cell> cells) {
  writer.put_count(cells.size());
  for (const auto& [name, key, record] : cells) {
    writer.put(name);
    writer.put(key);
    writer.put(record.key);
    writer.put(std::array{record.hash, record.bytes, record.instances, record.terrain_samples, record.mesh_faces});
    writer.put(record.digest);
    writer.put_list(record.images);
  }
}

std::vector<Receipt::Cell> get_cells(ByteReader& reader) {
  std::vector<Receipt::Cell> cells(reader.get_count());
  for (Receipt::Cell& cell : cells) {
    const auto count = [&] { return reader.get<std::uint64_t>(); };
    cell = {reader.get<CellName>(),
            reader.get<Signature>(),
            {reader.get<Signature>(), count(), count(), count(), count(), count(), reader.get<Digest>(),
             reader.get_list<std::uint64_t>()}};
  }
  return cells;
}

Store::Store(const FarmPlan& plan)
    : plan_(plan), results_(std::make_shared<DiskCache>(plan.order.store / "results", plan.order.cache_size)) {
  const fs::path& folder = plan.order.store;
  if (const std::set<std::string> names = names_in(folder); !names.contains(std::string(kStoreMark))) {
    if (!names.empty()) {
      throw Error({utf8(folder)}, "holds other things, and a store deletes what is old; give --store a new folder");
    }
    create_folder(folder);
    write_file(folder / kStoreMark, "A store for Croft's farm builds. It may be deleted while none is running.\n");
    write_file(folder / ".gitignore", "*\n");
  }
}

std::unique_ptr<World> Store::open_world(const FileView& files, int threads) const {
  WorldOptions options = plan_.order.options;
  options.evaluation.threads = threads;
  options.evaluation.disk = results_;
  return std::make_unique<World>(read_document(plan_.order.world, files), options);
}

void Store::put_receipt(const std::string& task, const Receipt& receipt) const {
  write_receipt(receipt_file(task), receipt);
}

Receipt Store::receipt(const std::string& task) const {
  try {
    return read_receipt(receipt_file(task));
  } catch (const Error&) {
    throw Error({utf8(plan_.file)}, fmt::format("the task {} is not done, by the store {}; run it first",
                                                in_quotes(task), utf8(plan_.order.store)));
  }
}

std::set<std::string> Store::tasks_done() const { return names_in(plan_folder() / "done"); }

std::set<std::string> Store::tasks_failed() const { return names_in(plan_folder() / "failed"); }

void Store::put_failure(const std::string& task, const Error& error) const noexcept {
  try {
    write_receipt(plan_folder() / "failed" / utf8_path(task), {.warnings = error.diagnostics()});
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): its log still says why.
  }
}

void Store::rethrow_failure() const {
  for (const std::string& task : tasks_failed()) {
    if (!tasks_done().contains(task) && std::ranges::count(plan_.tasks, task, &Task::name) > 0) {
      std::vector<Diagnostic> problems = read_receipt(plan_folder() / "failed" / utf8_path(task)).warnings;
      problems.push_back({{}, fmt::format("that was in the farm's task {}", in_quotes(task))});
      throw Error(problems);
    }
  }
}

void Store::tidy(const Manifest& latest) const {
  delete_unnamed_cell_files(cell_folder(), latest, kTimeKept);
  const fs::path plans = plan_folder().parent_path();
  for (const std::string& id : names_in(plans)) {
    if (std::error_code ignored; id != plan_.id && fs::last_write_time(plans / utf8_path(id), ignored) <
                                                       fs::file_time_type::clock::now() - kTimeKept) {
      fs::remove_all(plans / utf8_path(id), ignored);
    }
  }
}

}  // namespace croft::farm
