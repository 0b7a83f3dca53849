#include "croft/world/toml_spans.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "croft/world/toml_text.hpp"

namespace croft {
namespace {

// Where the string that starts at `at` ends.
std::size_t after_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string fence(text.substr(at, 3) == std::string(3, quote) ? 3 : 1, quote);
  for (at += fence.size(); text.substr(at, fence.size()) != fence;) {
    at += quote == '"' && text[at] == '\\' ? 2 : 1;
  }
  return fence.size() == 1 ? at + 1 : std::min(text.find_first_not_of(quote, at), text.size());
}

/// An item of a list, with the space before it, and the comma and comments after it.
struct WrittenItem {
  std::string lead, value, tail;
};

// The first has only a tail, which follows the opening bracket. The last has only a lead, for the closing one.
std::vector<WrittenItem> items_written_in(std::string_view list) {
  std::vector<WrittenItem> items(1);
  for (std::size_t at = 1;;) {
    const std::size_t next = next_item(list, at);
    const std::string_view between = list.substr(at, next - at);
    const std::size_t space = between.find_last_not_of(" \t\r\n") + 1;
    items.back().tail = between.substr(0, space);
    items.push_back({std::string(between.substr(space))});
    if (list[next] == ']') {
      return items;
    }
    at = list.find_last_not_of(" \t\r", find_outside(list, next, ",]#\n") - 1) + 1;
    items.back().value = list.substr(next, at - next);
  }
}

// An item that is gone takes its comments along. One that has changed keeps them.
std::vector<WrittenItem> patched_items(const std::vector<WrittenItem>& old, const Setting& was, const Setting& now) {
  std::map<std::string, std::size_t> places;
  for (std::size_t at = 0; at < was.items.size(); ++at) {
    places[toml_value(was.items[at])] = at;
  }
  const WrittenItem& last = old[was.items.size()];
  const bool is_tall = last.lead.find('\n') != std::string::npos;
  const WrittenItem usual{is_tall ? last.lead.substr(last.lead.find_first_of("\r\n")) : " ", "", is_tall ? "," : ""};
  const bool is_resized = now.items.size() != was.items.size();
  std::vector<WrittenItem> items{old.front()};
  std::size_t at = 0;
  for (const Setting& item : now.items) {
    const std::string value = toml_value(item);
    const auto holds_it = [&] { return at < was.items.size() && toml_value(was.items[at]) == value; };
    if (const auto same = places.find(value); is_resized && same != places.end() && !holds_it()) {
      at = std::max(at, same->second);
    }
    // One that is put between two others leaves the second its comments.
    const bool is_between = now.items.size() > was.items.size() && at > 0 && at < was.items.size() && !holds_it() &&
                            &item != &now.items.back() && toml_value((&item)[1]) == toml_value(was.items[at]);
    items.push_back(at < was.items.size() && !is_between ? old[at + 1] : usual);
    items.back().value = holds_it() ? items.back().value : value;
    at += is_between ? 0 : 1;
  }
  items[1].lead = old[1].lead;
  if (last.tail.empty() && items.back().tail == ",") {
    items.back().tail.clear();
  }
  items.push_back(old.back());
  return items;
}

// In the same kind of quotes, where those can hold it.
std::string requoted(std::string_view old, const std::string& text, std::string_view line_end) {
  const std::string fence(old.starts_with(R"(""")") || old.starts_with("'''") ? 3 : 1, old[0]);
  const bool is_tall = fence.size() == 3;
  const auto needs_escape = [&](unsigned char letter) {
    return letter == '\n' ? !is_tall : letter < 0x20 || letter == 0x7f || (old[0] == '"' && letter == '\\');
  };
  if (std::ranges::any_of(text, needs_escape) || text.find(fence) != std::string::npos || text.ends_with(old[0])) {
    return toml_string(text);
  }
  // A line end just after the opening quotes is no part of the text.
  const bool starts_below = is_tall && (old[3] == '\r' || old[3] == '\n' || text.starts_with('\n'));
  return fence + with_line_ends_of(line_end, starts_below ? '\n' + text : text) + fence;
}

}  // namespace

std::size_t next_item(std::string_view text, std::size_t at) {
  while ((at = text.find_first_not_of(" \t\r\n,", at)) != std::string_view::npos && text[at] == '#') {
    at = text.find('\n', at);
  }
  return std::min(at, text.size());
}

std::string_view line_end_of(std::string_view text) {
  return text.find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
}

std::string with_line_ends_of(std::string_view model, std::string_view lines) {
  const std::string_view ending = lines.find('\n') != std::string_view::npos ? line_end_of(model) : "\n";
  std::string written;
  for (const char letter : lines) {
    written += letter == '\n' ? ending : std::string_view(&letter, letter == '\r' ? 0 : 1);
  }
  return written;
}

std::size_t find_outside(std::string_view text, std::size_t at, std::string_view wanted) {
  for (int depth = 0; at < text.size();) {
    const char here = text[at];
    if (depth == 0 && wanted.find(here) != std::string_view::npos) {
      return at;
    }
    depth += here == '[' || here == '{' ? 1 : 0;
    depth -= here == ']' || here == '}' ? 1 : 0;
    at = here == '"' || here == '\'' ? after_string(text, at) : here == '#' ? text.find('\n', at) : at + 1;
  }
  return text.size();
}

std::string comments_in(std::string_view text) {
  std::string comments;
  for (std::size_t at = 0; (at = text.find_first_of("#\"'", at)) != std::string_view::npos;) {
    const std::size_t end = text[at] == '#' ? text.find_first_of("\r\n", at) : after_string(text, at);
    if (text[at] == '#') {
      comments.append(text.substr(at, end - at)) += '\n';
    }
    at = end;
  }
  return comments;
}

std::string patched_value(std::string_view text, const Setting& was, const Setting& now, std::string_view line_end) {
  if (was.is_text() && now.is_text()) {
    return requoted(text, now.text, line_end);
  }
  if (was.kind != Setting::Kind::list || now.kind != was.kind || was.items.empty() || now.items.empty()) {
    return toml_value(now);
  }
  const std::vector<WrittenItem> items = patched_items(items_written_in(text), was, now);
  std::string patched = "[" + items[0].tail;
  for (std::size_t at = 1; at < items.size(); ++at) {
    const auto& [lead, value, tail] = items[at];
    const bool is_in_comment =
        items[at - 1].tail.find('#') != std::string::npos && lead.find('\n') == std::string::npos;
    const bool lacks_comma = at + 2 < items.size() && find_outside(tail, 0, ",") == tail.size();
    patched.append(is_in_comment ? line_end : "").append(lead).append(value).append(lacks_comma ? "," : "") += tail;
  }
  return patched + ']';
}

bool is_list_of_lists(const Setting& value) {
  const auto is_list = [](const Setting& setting) { return setting.kind == Setting::Kind::list; };
  return is_list(value) && !value.items.empty() && std::ranges::all_of(value.items, is_list);
}

}  // namespace croft
