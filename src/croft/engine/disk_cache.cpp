#include "croft/engine/disk_cache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "croft/core/error.hpp"
#include "croft/core/file_lock.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/version.hpp"

namespace croft {
namespace {

namespace fs = std::filesystem;

constexpr Seal kEntrySeal{"CROFTTMP"};
constexpr std::uint64_t kDiskBlock = 4096;

std::uint64_t room_for(std::uint64_t bytes) { return (bytes + kDiskBlock - 1) / kDiskBlock * kDiskBlock; }

// So that all who share a folder can add to what the first of them made in it.
void create_like_parent(const fs::path& folder) {
  if (std::error_code ignored; fs::create_directory(folder, ignored)) {
    if (const fs::file_status above = fs::status(folder / "..", ignored);
        (above.permissions() & fs::perms::sticky_bit) == fs::perms::none) {
      fs::permissions(folder, above.permissions(), ignored);
    }
  }
}

Signature of_this_version(Signature key) { return key.add(source_fingerprint()); }

}  // namespace

fs::path DiskCache::path_of(const Signature& key) const {
  const Signature name = of_this_version(key);
  return folder_ / utf8_path(fmt::format("{:02x}/{:016x}{:016x}.entry", name.low & 63, name.high, name.low));
}

void DiskCache::start_build() {
  written_ = 0;
  if (team_) {
    team_->written_ = 0;
  }
}

bool DiskCache::touch(const Signature& key) const {
  std::error_code absent;
  // Its time is that of its last use. A cache that may only be read still serves.
  fs::last_write_time(path_of(key), fs::file_time_type::clock::now(), absent);
  return absent != std::errc::no_such_file_or_directory;
}

std::optional<std::string> DiskCache::load_own(const Signature& key,
                                               const std::function<void(ByteReader&)>& read) const {
  if (!touch(key)) {
    return std::nullopt;
  }
  try {
    std::string file = read_file(path_of(key));
    ByteReader reader = unsealed(file, kEntrySeal);
    ByteReader::require(reader.get<Signature>() == of_this_version(key));
    read(reader);
    return file;
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool DiskCache::load(const Signature& key, const std::function<void(ByteReader&)>& read) {
  if (const std::optional<std::string> file = load_own(key, read)) {
    if (team_ && !team_->touch(key)) {
      team_->store_own(key, *file);
    }
    return true;
  }
  const std::optional<std::string> file = team_ ? team_->load_own(key, read) : std::nullopt;
  if (file) {
    store_own(key, *file);
  }
  return file.has_value();
}

void DiskCache::store(const Signature& key, const std::function<void(ByteWriter&)>& write) {
  if (!has_room()) {
    return;
  }
  ByteWriter writer = start_sealed(kEntrySeal);
  writer.put(of_this_version(key));
  write(writer);
  const std::string file = sealed(std::move(writer));
  store_own(key, file);
  if (team_) {
    team_->store_own(key, file);
  }
}

void DiskCache::store_own(const Signature& key, const std::string& file) {
  if (!has_own_room()) {
    return;
  }
  const fs::path path = path_of(key);
  try {
    if (std::error_code unknown; !fs::exists(path.parent_path(), unknown)) {
      create_folder(folder_.parent_path());
      create_like_parent(folder_);
      create_like_parent(path.parent_path());
      write_file(folder_ / ".gitignore", "*\n");
    }
    write_file(path, file);
  } catch (const Error&) {
    written_ = limit_;
    return;
  }
  written_ += room_for(file.size());
  // Now and then, so that a build which is killed leaves little uncounted.
  untallied_ += room_for(file.size());
  if (untallied_ > limit_ / 16) {
    trim();
  }
}

// The tally saves listing the folder at each build.
void DiskCache::trim() noexcept {
  const std::uint64_t added = untallied_.exchange(0);
  if (added == 0) {
    return;
  }
  try {
    const FolderLock lock(folder_);
    const fs::path tally = folder_ / "bytes";
    const std::string text = fs::exists(tally) ? read_file(tally) : "";
    std::uint64_t total = 0;
    std::from_chars(text.data(), text.data() + text.size(), total);
    total = text.ends_with('\n') && total + added <= limit_ ? total + added : delete_oldest();
    write_file(tally, fmt::format("{}\n", total));
  } catch (const std::exception&) {
    untallied_ += added;
  }
}

std::uint64_t DiskCache::delete_oldest() const {
  struct Entry {
    fs::file_time_type used;
    std::uint64_t bytes = 0;
    std::string path;
  };
  std::vector<Entry> entries;
  std::uint64_t total = 0;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder_)) {
    std::error_code gone;
    Entry entry{file.last_write_time(gone), room_for(file.file_size(gone)), utf8(file.path())};
    if (!gone && file.path().extension() == ".entry") {
      total += entries.emplace_back(std::move(entry)).bytes;
    }
  }
  if (total > limit_) {
    std::ranges::sort(entries, {}, &Entry::used);
    for (auto entry = entries.begin(); total > limit_ / 8 * 7; total -= entry++->bytes) {
      std::error_code gone;
      fs::remove(utf8_path(entry->path), gone);
    }
  }
  return total;
}

}  // namespace croft
