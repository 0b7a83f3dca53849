#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "croft/server/json.hpp"
#include "croft/server/team/members.hpp"

namespace croft::server {

constexpr std::size_t kLongestRequest = std::size_t{4} << 20;

/// A request, before its body is read.
struct RequestHead {
  std::string_view method, path;
  /// Its value, if it has that header.
  std::function<std::optional<std::string>(const char*)> header;
};

struct Refusal {
  int status = 403;
  std::string reason;
};

/// The first part of a path.
std::string_view token_in(std::string_view path);

/// Nothing if it may go on: it has the token of a `member` who may do that, it is addressed to this machine or to the
/// `public_url`, it comes from no other site's page, and its body is JSON of a stated and modest length.
std::optional<Refusal> refusal_of(const RequestHead& request, const std::optional<Member>& member,
                                  const std::string& public_url);

/// Throws an Error unless it is an object, not nested absurdly, and with no absurd number of keys.
Json parse_request(const std::string& body);

}  // namespace croft::server
