#include "croft/output/folders/export_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/core/error.hpp"
#include "croft/core/file_bytes.hpp"
#include "croft/core/files.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"

namespace croft {
namespace {

namespace fs = std::filesystem;

// Engines pass over names that start with a dot.
constexpr std::string_view kLedgerName = ".croft-export.json", kScratchName = ".croft-scratch";
constexpr int kLedgerFormat = 1;
constexpr std::size_t kLargestText = std::size_t{256} << 20;

// Git may have changed the line ends of a text, which is no edit.
std::uint64_t hash_of_export(std::string_view bytes) {
  if (bytes.size() > kLargestText || bytes.find('\r') == std::string_view::npos ||
      bytes.find('\0') != std::string_view::npos) {
    return hash_text(bytes);
  }
  std::string text(bytes);
  std::erase(text, '\r');
  return hash_text(text);
}

std::optional<std::uint64_t> hash_on_disk(const fs::path& path) {
  if (std::error_code unknown; !fs::exists(fs::symlink_status(path, unknown))) {
    return std::nullopt;
  }
  if (std::error_code unknown; fs::is_directory(path, unknown)) {
    throw Error({utf8(path)}, "is a folder where the export has a file, so nothing is exported; move it away");
  }
  return size_of_file(path) > kLargestText ? FileBytes::on_disk(path).hash() : hash_of_export(read_file(path));
}

fs::path created(const fs::path& folder) {
  create_folder(folder);
  return folder;
}

// A ledger may come from someone else's commit.
std::string inner_path(const std::string& text) {
  const fs::path path(utf8_path(text));
  if (text.empty() || path.has_root_path() || text.find_first_of("\\:") != std::string::npos ||
      std::ranges::count(path, "..") > 0) {
    throw std::invalid_argument(text);
  }
  return text;
}

}  // namespace

ExportFolder::Ledger ExportFolder::read_ledger(const fs::path& file) {
  Ledger ledger;
  if (std::error_code unknown; !fs::exists(file, unknown)) {
    return ledger;
  }
  const nlohmann::json root = nlohmann::json::parse(decode_text(read_file(file)), nullptr, false);
  if (root.contains("format") && root["format"] != kLedgerFormat) {
    throw Error({utf8(file)}, "was written by a newer Croft; use that, or export into another folder");
  }
  try {
    for (const auto& [path, hashes] : root.at("files").items()) {
      for (const std::string hash : hashes) {
        ledger.files[inner_path(path)].insert(id_from(hash).value());
      }
    }
    for (const auto& [name, group] : root.at("groups").items()) {
      ledger.groups[name] = {id_from(group.at("key").get<std::string>()).value(), group.at("note"), group.at("files")};
    }
  } catch (const std::exception&) {
    throw Error({utf8(file)},
                "is damaged, perhaps by a merge; take either version of it, or delete it and export with --force");
  }
  return ledger;
}

// A line for each entry, so that it merges.
std::string ExportFolder::text_of(const Ledger& ledger) {
  std::string files, groups;
  for (const auto& [path, hashes] : ledger.files) {
    std::vector<std::string> texts(hashes.size());
    std::ranges::transform(hashes, texts.begin(), id_text);
    files +=
        fmt::format("{}\n{}:{}", files.empty() ? "" : ",", nlohmann::json(path).dump(), nlohmann::json(texts).dump());
  }
  for (const auto& [name, group] : ledger.groups) {
    const nlohmann::json record{{"key", id_text(group.key)}, {"note", group.note}, {"files", group.paths}};
    groups += group.key == 0
                  ? ""
                  : fmt::format("{}\n{}:{}", groups.empty() ? "" : ",", nlohmann::json(name).dump(), record.dump());
  }
  return fmt::format("{{\"format\":{},\n\"files\":{{{}\n}},\n\"groups\":{{{}\n}}}}\n", kLedgerFormat, files, groups);
}

ExportFolder::ExportFolder(const fs::path& folder, bool force)
    : folder_(folder),
      scratch_(folder / kScratchName),
      lock_(created(folder)),
      force_(force),
      old_(read_ledger(folder / kLedgerName)) {
  std::error_code ignored;
  fs::remove_all(scratch_, ignored);
  delete_abandoned_files(folder_);
  create_folder(scratch_);
}

ExportFolder::~ExportFolder() {
  std::error_code ignored;
  fs::remove_all(scratch_, ignored);
}

fs::path ExportFolder::scratch_path() {
  const std::scoped_lock lock(mutex_);
  return scratch_ / utf8_path(std::to_string(scratch_files_++));
}

bool ExportFolder::has(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  return new_.files.contains(path);
}

std::uint64_t ExportFolder::hash_of(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  return *new_.files.at(path).begin();
}

bool ExportFolder::is_needed(const std::string& path, std::uint64_t hash) {
  {
    const std::scoped_lock lock(mutex_);
    if (!new_.files.try_emplace(path, std::set{hash}).second) {
      return false;
    }
  }
  // An edit by hand may stay for as long as Croft has nothing new to write there.
  std::error_code unknown;
  const auto known = old_.files.find(path);
  const bool is_unchanged = !force_ && known != old_.files.end() && known->second == std::set{hash};
  return !(is_unchanged && fs::is_regular_file(folder_ / utf8_path(path), unknown)) &&
         hash_on_disk(folder_ / utf8_path(path)) != hash;
}

void ExportFolder::Group::put(const std::string& path, std::string_view bytes) {
  paths_.insert(path);
  if (folder_.is_needed(path, hash_of_export(bytes))) {
    const fs::path written = folder_.scratch_path();
    write_file(written, bytes);
    const std::scoped_lock lock(folder_.mutex_);
    folder_.waiting_[path] = written;
  }
}

void ExportFolder::Group::adopt(const std::string& path, const fs::path& written) {
  paths_.insert(path);
  if (std::error_code ignored; !folder_.is_needed(path, hash_on_disk(written).value_or(0))) {
    fs::remove(written, ignored);
    return;
  }
  const std::scoped_lock lock(folder_.mutex_);
  folder_.waiting_[path] = written;
}

std::string ExportFolder::group(const std::string& name, std::uint64_t key,
                                const std::function<std::string(Group&)>& make) {
  const auto is_there = [&](const std::string& path) {
    std::error_code unknown;
    return old_.files.contains(path) && old_.files.at(path).size() == 1 &&
           fs::is_regular_file(folder_ / utf8_path(path), unknown);
  };
  const auto old = old_.groups.find(name);
  const bool is_kept = key != 0 && !force_ && old != old_.groups.end() && old->second.key == key &&
                       std::ranges::all_of(old->second.paths, is_there);
  Group made(*this);
  GroupRecord record = is_kept ? old->second : GroupRecord{key, make(made)};
  const std::scoped_lock lock(mutex_);
  for (const std::string& path : record.paths) {
    new_.files.emplace(path, old_.files.at(path));
  }
  record.paths.merge(made.paths_);
  return (new_.groups[name] = std::move(record)).note;
}

bool ExportFolder::is_in_the_way(const std::string& path) const {
  const std::optional<std::uint64_t> hash = force_ ? std::nullopt : hash_on_disk(folder_ / utf8_path(path));
  return hash && !(old_.files.contains(path) && old_.files.at(path).contains(*hash));
}

void ExportFolder::finish() {
  constexpr std::size_t kMostListed = 20;
  std::vector<std::string> touched;
  for (const auto& file : old_.files) {
    if (!new_.files.contains(file.first)) {
      stale_.push_back(file.first);
    }
  }
  std::ranges::transform(waiting_, std::back_inserter(touched), [](const auto& file) { return file.first; });
  touched.insert(touched.end(), stale_.begin(), stale_.end());
  std::vector<Diagnostic> problems;
  for (const std::string& path : touched) {
    if (problems.size() < kMostListed && is_in_the_way(path)) {
      problems.push_back({{utf8(folder_ / utf8_path(path))},
                          fmt::format("{}, and would be {}, so nothing is exported; move it away, or add --force",
                                      old_.files.contains(path) ? "was changed since Croft wrote it" : "is not Croft's",
                                      waiting_.contains(path) ? "replaced" : "deleted")});
    }
  }
  if (!problems.empty()) {
    throw Error(problems);
  }
  Ledger both{old_.files};
  for (const auto& file : waiting_) {
    both.files[file.first].insert(*new_.files.at(file.first).begin());
  }
  write_file(scratch_ / "during", text_of(both));
  write_file(scratch_ / "after", text_of(new_));
}

std::size_t ExportFolder::publish() {
  const auto move = [&](const fs::path& from, const fs::path& to) {
    create_folder(to.parent_path());
    std::error_code problem;
    if (fs::rename(from, to, problem); problem) {
      throw Error({utf8(to)},
                  fmt::format("cannot be replaced ({}); close what uses it, and export again", problem.message()));
    }
  };
  // If the process is killed from here on, the next export knows both versions for its own.
  if (!waiting_.empty()) {
    move(scratch_ / "during", folder_ / kLedgerName);
  }
  // The files at the top name the others, and a running game may be watching them.
  for (const bool is_top : {false, true}) {
    for (const auto& [path, written] : waiting_) {
      if ((path.find('/') == std::string::npos) == is_top) {
        move(written, folder_ / utf8_path(path));
      }
    }
  }
  for (const std::string& path : stale_) {
    // A folder goes only if it is empty.
    std::error_code kept;
    for (fs::path inner = utf8_path(path);
         !inner.empty() && !kept && lies_in(real_path((folder_ / inner).parent_path()), real_path(folder_));
         inner = inner.parent_path()) {
      fs::remove(folder_ / inner, kept);
    }
  }
  if (hash_on_disk(folder_ / kLedgerName) != hash_on_disk(scratch_ / "after")) {
    move(scratch_ / "after", folder_ / kLedgerName);
  }
  return stale_.size();
}

}  // namespace croft
