#include "croft/server/team/leases.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "croft/core/paths.hpp"

namespace croft::server {

void Leases::take(const Claim& claim, std::span<const std::filesystem::path> files) {
  constexpr std::string_view kRemedy = "so nothing is changed; look at it as it is now, and try again";
  for (const std::filesystem::path& file : files) {
    if (const auto lease = held_.find(file);
        lease != held_.end() && lease->second.user != claim.user && lease->second.until > claim.time) {
      throw Contested({utf8(file)},
                      fmt::format("{} is editing {}; it is free in {} s unless they go on", lease->second.user,
                                  utf8(file.filename()),
                                  std::chrono::ceil<std::chrono::seconds>(lease->second.until - claim.time).count()));
    }
    if (claim.base && (*claim.base < oldest_base_ || *claim.base >= claim.revision)) {
      throw Contested({utf8(file)}, fmt::format("the world has been read from disk since you saw it, {}", kRemedy));
    }
    for (const auto& [user, revision] : changes_[file]) {
      if (claim.base && user != claim.user && revision > *claim.base) {
        throw Contested({utf8(file)},
                        fmt::format("{} has changed {} since you saw it, {}", user, utf8(file.filename()), kRemedy));
      }
    }
  }
  for (const std::filesystem::path& file : files) {
    held_[file] = {claim.user, claim.time + length_};
    changes_[file][claim.user] = claim.revision;
  }
}

void Leases::release(const std::string& user) {
  std::erase_if(held_, [&](const auto& lease) { return lease.second.user == user; });
}

bool Leases::expire(Clock::time_point now) {
  return std::erase_if(held_, [&](const auto& lease) { return lease.second.until <= now; }) > 0;
}

Json Leases::json(const std::filesystem::path& folder) const {
  Json all = Json::array();
  for (const auto& [file, lease] : held_) {
    all.push_back({{"file", utf8(file.lexically_relative(folder))}, {"user", lease.user}});
  }
  return all;
}

}  // namespace croft::server
