#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "croft/server/json.hpp"

namespace croft::server {

/// A command is refused because of what someone else has done. It may work later.
class Contested : public Error {
 public:
  using Error::Error;
};

/// Who is editing which file, and who last changed it in which revision. One call at a time.
class Leases {
 public:
  using Clock = std::chrono::steady_clock;

  struct Claim {
    std::string user;
    /// The revision that the user saw, unless the command checks its files for itself.
    std::optional<std::uint64_t> base;
    /// The one that will hold the change.
    std::uint64_t revision = 0;
    Clock::time_point time = Clock::now();
  };

  explicit Leases(Clock::duration length) : length_(length) {}

  /// Leases the files to the user. Throws Contested, and takes none, if another user holds one or has changed one since
  /// the base.
  void take(const Claim& claim, std::span<const std::filesystem::path> files);
  /// After a change that could be to any file.
  void outdate_all_before(std::uint64_t revision) { oldest_base_ = revision; }

  void release(const std::string& user);
  /// Returns whether any has ended.
  bool expire(Clock::time_point now);

  /// Files are named from `folder`.
  Json json(const std::filesystem::path& folder) const;

 private:
  struct Lease {
    std::string user;
    Clock::time_point until;
  };

  Clock::duration length_;
  std::map<std::filesystem::path, Lease> held_;
  /// For each file and user, the revision of their last change to it.
  std::map<std::filesystem::path, std::map<std::string, std::uint64_t>> changes_;
  std::uint64_t oldest_base_ = 0;
};

}  // namespace croft::server
