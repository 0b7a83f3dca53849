#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "croft/core/error.hpp"

namespace croft::server {

struct Member {
  /// Empty for the one user of `croft edit`.
  std::string name;
  bool may_edit = true;

  bool operator==(const Member&) const = default;
};

/// Who may come in, by their tokens. Safe for many threads.
class Members {
 public:
  /// One, who may edit, with a new token.
  explicit Members(Member only);
  /// Those of a file, which is read again every second. Throws an Error located in it; later ones go to `tell`.
  Members(std::filesystem::path file, std::function<void(const Error&)> tell);

  /// Of the only one; else empty.
  const std::string& own_token() const { return own_token_; }
  /// In a time that does not tell how much of it is right. While the file is broken, there is nobody.
  std::optional<Member> find(std::string_view token);

 private:
  std::filesystem::path file_;
  std::function<void(const Error&)> tell_;
  std::string own_token_, last_error_;
  std::mutex mutex_;
  std::vector<std::pair<std::string, Member>> by_token_;
  std::chrono::steady_clock::time_point next_reading_;
};

/// Adds a line for a new member to the file, which only its owner may then read. Returns the token.
std::string add_member(const std::filesystem::path& file, const Member& member);

}  // namespace croft::server
