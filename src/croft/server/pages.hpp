#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "croft/server/frame.hpp"

namespace croft::server {

/// What waits to be streamed to one page. Safe for many threads.
class Outbox {
 public:
  /// A frame goes last. If it has a topic, it takes the place of one of that topic that is still waiting.
  void send(const std::string& topic, Frame frame);
  /// Null if there is none within that time.
  Frame take(std::chrono::milliseconds patience);
  /// Whether the page has fallen so far behind that nothing more should be made for it.
  bool is_full() const;

 private:
  mutable std::mutex mutex_;
  std::condition_variable arrived_;
  std::list<std::pair<std::string, Frame>> waiting_;
  std::size_t bytes_ = 0;
};

/// The pages that are open. Safe for many threads.
class Pages {
 public:
  /// It is sent the latest of each topic that has been announced. Throws an Error if too many are open.
  std::shared_ptr<Outbox> open(const std::string& id);
  void close(const std::string& id);

  /// To all that are open, and to those that open later.
  void announce(const std::string& topic, const Frame& frame);
  /// Later pages are not sent those that start so.
  void retract(const std::string& start_of_topics);

 private:
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Outbox>> open_;
  std::map<std::string, Frame> announced_;
};

/// Each holds one of the server's threads.
constexpr std::size_t kMostPages = 16;

}  // namespace croft::server
