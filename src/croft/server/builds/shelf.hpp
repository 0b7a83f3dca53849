#pragma once

#include <deque>
#include <mutex>
#include <nlohmann/json.hpp>

#include "croft/core/file_lock.hpp"
#include "croft/core/paths.hpp"
#include "croft/engine/totals.hpp"
#include "croft/server/json.hpp"

namespace croft::server {

struct RegionRequest {
  Region region;
  std::string user;
};

/// The folder of published builds, each in a numbered folder that appears whole, and the queue of regions that have
/// been asked for. Safe for many threads, of which one publishes. Members throw an Error located at a file.
class Shelf {
 public:
  /// That many builds of the whole are kept, and as many of regions.
  Shelf(std::filesystem::path folder, std::size_t kept);

  /// Hidden, and emptied at each start.
  std::filesystem::path work_folder() const { return folder_ / ".work"; }

  struct Build {
    std::filesystem::path folder;
    BuildTotals totals;
    /// Of all that it was made from.
    std::string key;
    double seconds = 0;
    std::optional<RegionRequest> request;
  };
  /// Moves it in. One of the whole is compared with the last, and becomes `latest`.
  void publish(const Build& build);
  /// Returns whether any build has gone from the folder.
  bool forget_deleted();
  /// Of the last build of the whole, or empty.
  std::string latest_key() const;
  /// The newest first.
  Json builds() const;
  std::string difference_picture(int number) const;

  /// It is on disk when this returns.
  void enqueue(const RegionRequest& request);
  std::optional<RegionRequest> next_request() const;
  void drop_next_request();
  Json queue() const;

 private:
  std::filesystem::path folder_of(const Json& build) const {
    return folder_ / utf8_path(build.at("folder").get<std::string>());
  }
  /// Null if there is none.
  Json latest() const;
  void point_at_latest() const;
  void delete_old_builds();
  void set_queue(std::deque<RegionRequest> queue);

  std::filesystem::path folder_;
  std::size_t kept_;
  std::optional<FolderLock> lock_;
  mutable std::mutex mutex_;
  std::map<int, Json, std::greater<>> builds_;
  std::deque<RegionRequest> queue_;
};

}  // namespace croft::server
