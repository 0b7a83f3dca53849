#include "croft/server/team/members.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "croft/core/desktop.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/toml_settings.hpp"
#include "croft/world/toml_text.hpp"

namespace croft::server {
namespace {

using Tokens = std::vector<std::pair<std::string, Member>>;

constexpr std::size_t kTokenLength = 32;

Tokens members_in(const std::string& text, const std::filesystem::path& file) {
  Tokens members;
  const Setting table = parse_toml(text, utf8(file));
  for (const Setting& entry : table.items) {
    const Setting *token = entry.find("token"), *role = entry.find("role");
    if (entry.key.empty() || entry.items.size() != 2 || token == nullptr || role == nullptr ||
        (role->text != "view" && role->text != "edit")) {
      throw Error(entry.where,
                  R"(each user has a name, a "token", and the "role" "view" or "edit"; add users with `croft token`)");
    }
    if (token->text.size() != kTokenLength || token->text.find_first_not_of("0123456789abcdef") != std::string::npos ||
        std::ranges::count(members, token->text, &Tokens::value_type::first) > 0) {
      throw Error(entry.where,
                  "each user needs a token of their own, of 32 hexadecimal digits; make one with `croft token`");
    }
    members.push_back({token->text, {entry.key, role->text == "edit"}});
  }
  return members;
}

bool is_same_token(std::string_view given, std::string_view token) {
  unsigned difference = given.size() == token.size() ? 0 : 1;
  for (std::size_t index = 0; index < std::min(given.size(), token.size()); ++index) {
    difference |= static_cast<unsigned char>(given[index] ^ token[index]);
  }
  return difference == 0;
}

std::string with_member(const std::string& text, const Member& member, const std::string& token,
                        const std::filesystem::path& file) {
  const std::string end = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  const std::string line = fmt::format(R"({} = {{ role = "{}", token = "{}" }}{})", toml_key(member.name),
                                       member.may_edit ? "edit" : "view", token, end);
  try {
    std::string longer = text + (text.empty() || text.ends_with('\n') ? "" : end) + line;
    members_in(longer, file);
    return longer;
  } catch (const Error&) {
    // The file ends in a table, of which it would be a key.
    return line + text;
  }
}

}  // namespace

Members::Members(Member only) : own_token_(random_token()), by_token_{{own_token_, std::move(only)}} {}

Members::Members(std::filesystem::path file, std::function<void(const Error&)> tell)
    : file_(std::move(file)), tell_(std::move(tell)), by_token_(members_in(decode_text(read_file(file_)), file_)) {}

std::optional<Member> Members::find(std::string_view token) {
  const std::scoped_lock lock(mutex_);
  if (const auto now = std::chrono::steady_clock::now(); !file_.empty() && now >= next_reading_) {
    next_reading_ = now + std::chrono::seconds(1);
    try {
      by_token_ = members_in(decode_text(read_file(file_)), file_);
      last_error_.clear();
    } catch (const Error& error) {
      by_token_.clear();
      if (std::exchange(last_error_, error.what()) != error.what()) {
        tell_(error);
      }
    }
  }
  std::optional<Member> found;
  for (const auto& [own, member] : by_token_) {
    found = is_same_token(token, own) ? member : found;
  }
  return found;
}

std::string add_member(const std::filesystem::path& file, const Member& member) {
  namespace fs = std::filesystem;
  if (member.name.empty() || trimmed(member.name) != member.name || printable(member.name) != member.name) {
    throw Error(
        fmt::format("{} cannot be shown as a name; give one line, with no space at its ends", in_quotes(member.name)));
  }
  std::error_code problem;
  const bool is_new = !fs::exists(file, problem);
  const std::string bytes = is_new ? "" : read_file(file);
  std::string text =
      is_new ? "# Who may use `croft serve`. Delete a line to shut that user out.\n" : decode_text(bytes);
  if (std::ranges::count(members_in(text, file), member.name, [](const auto& entry) { return entry.second.name; }) >
      0) {
    throw Error({utf8(file)}, fmt::format("has a user {} already; delete that line first", in_quotes(member.name)));
  }
  std::string token = random_token();
  text = with_member(text, member, token, file);
  // In place, so that the tokens are never in a file that others may read.
  if (is_new) {
    write_file(file, "");
  }
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write, problem);
  std::fstream stream(file, std::ios::in | std::ios::out | std::ios::binary);
  if (problem || !(stream << encode_text(text, bytes) << std::flush)) {
    throw Error({utf8(file)}, "cannot be written, or kept from other users; check its owner, and the free space");
  }
  return token;
}

}  // namespace croft::server
