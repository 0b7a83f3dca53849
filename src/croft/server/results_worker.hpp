#pragma once

#include <condition_variable>
#include <thread>

#include "croft/server/pages.hpp"
#include "croft/server/results.hpp"

namespace croft::server {

/// On a thread of its own, announces the digest, the counts and the thumbnails of the latest version. Its members may
/// be called on any threads.
class ResultsWorker {
 public:
  /// It waits for a pause in editing, and until `must_yield` is false or has been true for long.
  ResultsWorker(Pages& pages, std::function<bool()> must_yield);

  void set_version(Version version);
  /// The graph that a page has open, or with nothing, none.
  void set_scope(const std::string& page, std::optional<std::string> scope);

 private:
  void run(const std::stop_token& stop);
  bool wait_for_turn(std::unique_lock<std::mutex>& lock, const std::stop_token& stop);
  std::optional<std::string> next_scope() const;
  void announce_results(const Version& version);
  void announce_scope(const Version& version, const std::string& scope);

  Pages& pages_;
  std::function<bool()> must_yield_;

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::optional<Version> next_;
  std::map<std::string, std::string> scopes_;
  std::set<std::string> scopes_done_;

  /// The last that were announced.
  std::shared_ptr<Json> results_;
  std::jthread thread_;
};

}  // namespace croft::server
