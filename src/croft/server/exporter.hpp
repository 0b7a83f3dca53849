#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "croft/server/pages.hpp"
#include "croft/server/version.hpp"

namespace croft::server {

/// Writes one export at a time, on a thread of its own, and announces how it goes. Safe for many threads.
class Exporter {
 public:
  explicit Exporter(Pages& pages) : pages_(pages) {}

  /// Later edits do not stop it. Throws an Error if one is running, or the query's folder may not be written.
  void start(Version version, const Json& query);
  void cancel();

 private:
  struct Order {
    std::string name;
    std::filesystem::path folder;
    std::vector<std::string> formats;
    std::optional<Region> region;
  };

  void run(const Version& version, const Order& order);

  Pages& pages_;
  std::mutex mutex_;
  std::atomic<bool> is_running_ = false;
  std::jthread thread_;
};

}  // namespace croft::server
