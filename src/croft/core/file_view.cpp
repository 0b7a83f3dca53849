#include "croft/core/file_view.hpp"

#include <algorithm>
#include <list>
#include <mutex>

#include "croft/core/error.hpp"
#include "croft/core/file_bytes.hpp"
#include "croft/core/files.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/recently_used.hpp"

namespace croft {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kDecodedBudget = std::size_t{256} << 20;
// A file written again within one tick of the file system's clock keeps its time.
constexpr auto kClockTick = std::chrono::seconds(2);

struct Stamp {
  bool exists = false;
  std::uintmax_t size = 0;
  fs::file_time_type time;

  bool operator==(const Stamp&) const = default;
};

Stamp stamp_of(const fs::path& path) {
  std::error_code problem;
  const fs::file_time_type time = fs::last_write_time(path, problem);
  return problem ? Stamp{} : Stamp{true, fs::file_size(path, problem), time};
}

struct SeenFile {
  Stamp stamp;
  std::optional<std::uint64_t> version;
  /// Whether any later change will alter the stamp.
  bool settled = false;

  /// The file is held whole only if its `bytes` are wanted.
  static SeenFile at(const fs::path& path, std::string* bytes = nullptr) {
    const Stamp stamp = stamp_of(path);
    if (!stamp.exists) {
      return {.settled = true};
    }
    const std::uint64_t hash = bytes != nullptr ? hash_text(*bytes = read_file(path)) : FileBytes::on_disk(path).hash();
    return {stamp, hash, fs::file_time_type::clock::now() - stamp.time > kClockTick};
  }

  bool still_holds(const fs::path& path) {
    if (stamp_of(path) == stamp && settled) {
      return true;
    }
    const SeenFile now = at(path);
    *this = now.version == version ? now : *this;
    return now.version == version;
  }
};

std::vector<fs::path> files_or_none(const fs::path& folder, std::string_view ending) {
  std::error_code unknown;
  return fs::exists(folder, unknown) ? files_in(folder, ending) : std::vector<fs::path>();
}

bool holds_without_error(const std::function<bool()>& test) {
  try {
    return test();
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

struct FileView::Disk {
  std::mutex mutex;
  std::map<fs::path, SeenFile> files;
  std::map<std::pair<fs::path, std::string>, std::vector<fs::path>> folders;

  std::optional<std::uint64_t> first_version(const fs::path& path, const SeenFile& seen) {
    const std::scoped_lock lock(mutex);
    return files.try_emplace(path, seen).first->second.version;
  }
};

class FileView::Memo : public RecentlyUsed<std::uint64_t, void> {
 public:
  Memo() : RecentlyUsed(kDecodedBudget) {}
};

struct FileView::Derivation {
  std::shared_ptr<const void> value;
  std::mutex mutex;
  std::map<fs::path, std::optional<std::uint64_t>> files;
  std::map<std::pair<fs::path, std::string>, std::vector<fs::path>> folders;
};

FileView::FileView()
    : changes_(std::make_shared<Changes>()), disk_(std::make_shared<Disk>()), memo_(std::make_shared<Memo>()) {}

FileView FileView::confined_to(std::span<const fs::path> folders) {
  std::vector<fs::path> real(folders.size());
  std::ranges::transform(folders, real.begin(), real_path);
  FileView view;
  view.folders_ = std::make_shared<const std::vector<fs::path>>(std::move(real));
  return view;
}

void FileView::check_allowed(const fs::path& path) const {
  // A change is stored under its normal path, which differs from the one given where ".." follows a link.
  for (const fs::path& name : folders_ ? std::vector{path, path.lexically_normal()} : std::vector<fs::path>()) {
    const fs::path real = real_path(name);
    if (std::ranges::none_of(*folders_, [&](const fs::path& folder) { return lies_in(real, folder); })) {
      throw Error({utf8(path)},
                  "lies outside the world's folder; move it there, or start the editor with --assets FOLDER");
    }
  }
}

std::optional<std::uint64_t> FileView::version(const fs::path& path) const { return version(path, Reading::in_parts); }

std::optional<std::uint64_t> FileView::version(const fs::path& path, Reading reading) const {
  if (!deriving_) {
    return find_version(path, reading);
  }
  const std::scoped_lock lock(deriving_->mutex);
  // Noted first, so that a file that cannot be read is tried again.
  std::optional<std::uint64_t>& noted = deriving_->files[path];
  return noted = find_version(path, reading);
}

std::optional<std::uint64_t> FileView::find_version(const fs::path& path, Reading reading) const {
  const fs::path name = path.lexically_normal();
  if (const auto changed = changes_->find(name); changed != changes_->end()) {
    return changed->second ? std::optional(hash_text(*changed->second)) : std::nullopt;
  }
  {
    const std::scoped_lock lock(disk_->mutex);
    if (const auto seen = disk_->files.find(name); seen != disk_->files.end()) {
      return seen->second.version;
    }
  }
  check_allowed(path);
  if (reading == Reading::whole && is_too_large_to_hold(path)) {
    check_size_to_hold(path, size_of_file(path));
  }
  return disk_->first_version(name, SeenFile::at(path));
}

std::string FileView::read(const fs::path& path) const {
  if (deriving_) {
    version(path, Reading::whole);
  }
  check_allowed(path);
  const fs::path name = path.lexically_normal();
  if (const auto changed = changes_->find(name); changed != changes_->end()) {
    if (!changed->second) {
      throw Error({utf8(path)}, "has been deleted; undo that, or name another file");
    }
    return *changed->second;
  }
  std::string bytes;
  const SeenFile seen = SeenFile::at(path, &bytes);
  if (disk_->first_version(name, seen) != seen.version) {
    throw Error({utf8(path)}, "changed while it was in use; try again");
  }
  return seen.version ? std::move(bytes) : read_file(path);
}

FileBytes FileView::open(const fs::path& path) const {
  const fs::path name = path.lexically_normal();
  if (!version(path) || changes_->contains(name)) {
    const auto bytes = std::make_shared<const std::string>(read(path));
    return FileBytes::in_memory(*bytes, bytes);
  }
  check_allowed(path);
  const std::scoped_lock lock(disk_->mutex);
  if (SeenFile& seen = disk_->files.at(name); stamp_of(path) != seen.stamp && !seen.still_holds(path)) {
    throw Error({utf8(path)}, "changed while it was in use; try again");
  }
  return FileBytes::on_disk(path);
}

std::vector<fs::path> FileView::list(const fs::path& folder, std::string_view ending) const {
  std::map<fs::path, fs::path> by_name;
  {
    const std::scoped_lock lock(disk_->mutex);
    const std::pair key(folder, std::string(ending));
    if (!disk_->folders.contains(key)) {
      check_allowed(folder);
      disk_->folders[key] = files_or_none(folder, ending);
    }
    for (const fs::path& file : disk_->folders[key]) {
      by_name[file.filename()] = file;
    }
  }
  const fs::path inside = (folder / "file").lexically_normal().parent_path();
  for (auto change = changes_->lower_bound(inside);
       change != changes_->end() && change->first.native().starts_with(inside.native()); ++change) {
    const auto& [path, bytes] = *change;
    if (const fs::path file = folder / path.filename();
        file.lexically_normal() == path && path.extension() == utf8_path(ending)) {
      bytes ? static_cast<void>(by_name[path.filename()] = file) : static_cast<void>(by_name.erase(path.filename()));
    }
  }
  std::vector<fs::path> files(by_name.size());
  std::ranges::transform(by_name, files.begin(), [](const auto& entry) { return entry.second; });
  if (deriving_) {
    const std::scoped_lock lock(deriving_->mutex);
    deriving_->folders[{folder, std::string(ending)}] = files;
  }
  return files;
}

std::shared_ptr<const void> FileView::remembered(const fs::path& path, std::string_view purpose,
                                                 const std::function<Decoded(const std::string&)>& decode) const {
  const std::uint64_t key = combine(hash_text(purpose), version(path, Reading::whole).value_or(0));
  if (auto found = memo_->find(key)) {
    return found;
  }
  const Decoded made = decode(read(path));
  memo_->add(key, made.value, made.bytes);
  return made.value;
}

std::shared_ptr<const void> FileView::remembered(std::uint64_t key,
                                                 const std::function<Decoded(const FileView&)>& make) const {
  // What is derived inside another derivation is made anew, so that the outer one sees all that it reads.
  if (deriving_) {
    return make(*this).value;
  }
  const auto is_same = [&](const auto& file) { return version(file.first) == file.second; };
  const auto lists_same = [&](const auto& entry) {
    return list(entry.first.first, entry.first.second) == entry.second;
  };
  if (const auto known = std::static_pointer_cast<const Derivation>(memo_->find(key));
      known && holds_without_error([&] {
        return std::ranges::all_of(known->files, is_same) && std::ranges::all_of(known->folders, lists_same);
      })) {
    return known->value;
  }
  FileView noting = *this;
  noting.deriving_ = std::make_shared<Derivation>();
  const Decoded made = make(noting);
  noting.deriving_->value = made.value;
  memo_->add(key, noting.deriving_, made.bytes);
  return made.value;
}

FileView FileView::reverted(const fs::path& path) const {
  auto changes = std::make_shared<Changes>(*changes_);
  changes->erase(path.lexically_normal());
  FileView view = *this;
  view.changes_ = std::move(changes);
  return view;
}

FileView FileView::with(const fs::path& path, std::optional<std::string> bytes) const {
  check_allowed(path);
  auto changes = std::make_shared<Changes>(*changes_);
  (*changes)[path.lexically_normal()] = bytes ? std::make_shared<const std::string>(std::move(*bytes)) : nullptr;
  FileView view = *this;
  view.changes_ = std::move(changes);
  return view;
}

FileView FileView::saved() const {
  for (const auto& change : *changes_) {
    check_allowed(change.first);
    const std::scoped_lock lock(disk_->mutex);
    if (const auto seen = disk_->files.find(change.first);
        seen != disk_->files.end() && !seen->second.still_holds(change.first)) {
      throw Error({utf8(change.first)}, "was changed by something else meanwhile, so nothing is saved; try again");
    }
  }
  // All are written before any is published, so that a full disk changes nothing.
  constexpr std::size_t kMostOpenFiles = 256;
  std::list<PendingFile> pending;
  for (const auto& [path, bytes] : *changes_) {
    if (bytes) {
      create_folder(path.parent_path());
      pending.emplace_back(path).append(*bytes);
    }
    if (pending.size() > kMostOpenFiles) {
      pending.front().publish();
      pending.pop_front();
    }
  }
  std::ranges::for_each(pending, &PendingFile::publish);
  for (const auto& [path, bytes] : *changes_) {
    if (std::error_code problem; !bytes && !fs::remove(path, problem) && problem) {
      throw Error({utf8(path)}, "cannot be deleted (" + problem.message() + "); check the folder's rights");
    }
  }
  FileView view = refreshed();
  view.changes_ = std::make_shared<Changes>();
  return view;
}

std::vector<fs::path> FileView::asked_about() const {
  const std::scoped_lock lock(disk_->mutex);
  std::vector<fs::path> paths(disk_->files.size());
  std::ranges::transform(disk_->files, paths.begin(), [](const auto& file) { return file.first; });
  return paths;
}

std::vector<fs::path> FileView::listed() const {
  const std::scoped_lock lock(disk_->mutex);
  std::vector<fs::path> paths;
  for (const auto& folder : disk_->folders) {
    paths.insert(paths.end(), folder.second.begin(), folder.second.end());
  }
  return paths;
}

bool FileView::is_outdated() const {
  const std::scoped_lock lock(disk_->mutex);
  return !holds_without_error([&] {
    return std::ranges::all_of(disk_->files, [](auto& file) { return file.second.still_holds(file.first); }) &&
           std::ranges::all_of(disk_->folders, [](const auto& folder) {
             return files_or_none(folder.first.first, folder.first.second) == folder.second;
           });
  });
}

FileView FileView::refreshed() const {
  FileView view = *this;
  view.disk_ = std::make_shared<Disk>();
  const std::scoped_lock lock(disk_->mutex);
  for (auto& file : disk_->files) {
    if (holds_without_error([&] { return file.second.still_holds(file.first); })) {
      view.disk_->files.insert(file);
    }
  }
  return view;
}

std::vector<fs::path> changed_between(const FileView& before, const FileView& after) {
  FileView::Changes either = before.unsaved();
  for (const auto& change : after.unsaved()) {
    if (const auto [other, is_new] = either.insert(change); !is_new && other->second == change.second) {
      either.erase(other);
    }
  }
  std::vector<fs::path> paths;
  for (const auto& change : either) {
    if (before.version(change.first) != after.version(change.first)) {
      paths.push_back(change.first);
    }
  }
  return paths;
}

}  // namespace croft
