#include "croft/server/guards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <vector>

#include "croft/core/text.hpp"

namespace croft::server {
namespace {

constexpr std::size_t kDeepestRequest = 32;
// An ordered object is searched from its start for each key.
constexpr std::size_t kMostKeysInRequest = 1000;

// Any port will do, so that it can be reached through a tunnel. Another name may be one that a site has pointed here.
bool names_this_machine(std::string_view host) {
  const std::size_t colon = std::min(host.find(':'), host.size());
  const std::string name = in_lower_case(std::string(host.substr(0, colon)));
  return (name == "127.0.0.1" || name == "localhost") &&
         host.find_first_not_of("0123456789", colon + 1) == std::string_view::npos;
}

bool is_for_editors(std::string_view path) {
  constexpr std::array<std::string_view, 4> kRoutes{"command", "export", "cancel_export", "build_region"};
  return std::ranges::count(kRoutes, path.substr(path.rfind('/') + 1)) > 0;
}

std::optional<Refusal> refusal_of_body(const RequestHead& request) {
  const std::string stated = request.header("Content-Length").value_or(request.method == "GET" ? "0" : "");
  std::uint64_t length = 0;
  const auto [end, problem] = std::from_chars(stated.data(), stated.data() + stated.size(), length);
  if (problem == std::errc::invalid_argument || end != stated.data() + stated.size() ||
      request.header("Transfer-Encoding")) {
    return Refusal{411, "the request does not state its length; give it a Content-Length"};
  }
  if (problem != std::errc() || length > kLongestRequest) {
    return Refusal{413, fmt::format("the request is over {} MiB; send less at once", kLongestRequest >> 20)};
  }
  if (request.header("Content-Encoding") ||
      (request.method == "POST" && !request.header("Content-Type").value_or("").starts_with("application/json"))) {
    return Refusal{415, "the request is not plain JSON; send it uncompressed, as application/json"};
  }
  return std::nullopt;
}

// Before it is parsed, and not by the parser's callback, with which a list of objects takes quadratic time.
void check_shape_of_request(std::string_view body) {
  // Of each list and object that is open.
  std::vector<std::size_t> keys;
  bool is_in_text = false;
  for (std::size_t at = 0; at < body.size(); ++at) {
    const char letter = body[at];
    if (is_in_text || letter == '"') {
      at += letter == '\\' ? 1 : 0;
      is_in_text = is_in_text != (letter == '"');
    } else if (letter == '[' || letter == '{') {
      keys.push_back(0);
    } else if ((letter == ']' || letter == '}') && !keys.empty()) {
      keys.pop_back();
    } else if (letter == ':' && !keys.empty() && ++keys.back() > kMostKeysInRequest) {
      throw Error(
          fmt::format("the request has an object with more than {} keys; send less at once", kMostKeysInRequest));
    }
    if (keys.size() > kDeepestRequest) {
      throw Error(fmt::format("the request is nested more than {} deep; flatten it", kDeepestRequest));
    }
  }
}

}  // namespace

std::string_view token_in(std::string_view path) {
  return path.starts_with('/') ? path.substr(1, path.find('/', 1) - 1) : "";
}

std::optional<Refusal> refusal_of(const RequestHead& request, const std::optional<Member>& member,
                                  const std::string& public_url) {
  const std::string host = request.header("Host").value_or("");
  const bool is_local = names_this_machine(host);
  if (!is_local && "https://" + in_lower_case(host) != public_url) {
    return Refusal{
        403,
        "the editor answers only to 127.0.0.1 and localhost, or its --public-url; use the address that it printed"};
  }
  if (const std::optional<std::string> origin = request.header("Origin");
      origin && !(is_local && *origin == "http://" + host) && (public_url.empty() || *origin != public_url)) {
    return Refusal{403, "the editor answers no other site's pages; use the address that it printed"};
  }
  if (!member) {
    return Refusal{
        403, "the token is missing or wrong; use the whole address that the server printed, or that you were given"};
  }
  if (!member->may_edit && is_for_editors(request.path)) {
    return Refusal{403, "you may only view this world; ask for a token with the role \"edit\""};
  }
  if (request.method != "GET" && request.method != "POST") {
    return Refusal{405, "the editor takes only GET and POST"};
  }
  return refusal_of_body(request);
}

Json parse_request(const std::string& body) {
  check_shape_of_request(body);
  Json json = Json::parse(body, nullptr, false);
  if (!json.is_object()) {
    throw Error("the request is not a JSON object; see docs/editor-api.md");
  }
  return json;
}

}  // namespace croft::server
