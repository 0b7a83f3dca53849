#pragma once

#include <map>
#include <mutex>

#include "croft/server/pages.hpp"
#include "croft/server/team/members.hpp"

namespace croft::server {

/// Tells every page who has one open, and where they are looking. Safe for many threads.
class Presence {
 public:
  explicit Presence(Pages& pages) : pages_(pages) {}

  void arrive(const std::string& page, const Member& member);
  void look(const std::string& page, Vec3 focus, const std::string& inspected);
  void leave(const std::string& page);
  /// If anything has changed. Cameras move too often for each step to be told.
  void announce();

 private:
  struct Person {
    Member member;
    std::uint64_t number = 0;
    std::optional<Vec3> focus;
    std::string inspected;
  };

  Pages& pages_;
  std::mutex mutex_;
  std::map<std::string, Person> people_;
  std::uint64_t arrivals_ = 0;
  bool has_changed_ = false;
};

}  // namespace croft::server
