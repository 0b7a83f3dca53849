#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "croft/core/signature.hpp"
#include "croft/formats/byte_stream.hpp"

namespace croft {

constexpr std::uint64_t kUsualDiskCacheBytes = std::uint64_t{2} << 30, kUsualTeamCacheBytes = std::uint64_t{64} << 30;

/// Results in files named by their keys. Any number of threads and processes may share a folder. It never fails: what
/// cannot be read is not there, and what cannot be written is not kept.
class DiskCache {
 public:
  /// Each entry is kept in the `team`'s cache too, and is fetched from there if it is missing here.
  explicit DiskCache(std::filesystem::path folder, std::uint64_t limit = kUsualDiskCacheBytes,
                     std::shared_ptr<DiskCache> team = nullptr)
      : folder_(std::move(folder)), limit_(limit), team_(std::move(team)) {}
  ~DiskCache() { trim(); }
  DiskCache(const DiskCache&) = delete;
  DiskCache& operator=(const DiskCache&) = delete;

  /// Calls `read` with the entry, if there is a sound one. False if there is none, or if `read` throws an Error.
  bool load(const Signature& key, const std::function<void(ByteReader&)>& read);
  void store(const Signature& key, const std::function<void(ByteWriter&)>& write);
  /// False once most of the limit has been written since `start_build`. More would only push out the same build's
  /// earlier cells.
  bool has_room() const { return has_own_room() || (team_ && team_->has_own_room()); }
  bool has_team() const { return team_ != nullptr; }
  void start_build();

  /// If the folder is over the limit, deletes the entries that were used longest ago.
  void trim() noexcept;

 private:
  std::filesystem::path path_of(const Signature& key) const;
  bool has_own_room() const { return written_ < limit_ / 4 * 3; }
  /// Marks it as used. False if it is not there.
  bool touch(const Signature& key) const;
  /// Its file, if it is sound and has been read.
  std::optional<std::string> load_own(const Signature& key, const std::function<void(ByteReader&)>& read) const;
  void store_own(const Signature& key, const std::string& file);
  std::uint64_t delete_oldest() const;

  std::filesystem::path folder_;
  std::uint64_t limit_;
  std::shared_ptr<DiskCache> team_;
  std::atomic<std::uint64_t> written_;
  /// What has been written and is not yet in the folder's tally.
  std::atomic<std::uint64_t> untallied_;
};

}  // namespace croft
