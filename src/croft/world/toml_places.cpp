#include "croft/world/toml_places.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "croft/graph/toml_settings.hpp"
#include "croft/world/toml_spans.hpp"

namespace croft {
namespace {

std::string key_from(std::string_view written) {
  if (written[0] != '"' && written[0] != '\'') {
    return std::string(written);
  }
  return written.find('\\') == std::string_view::npos ? std::string(written.substr(1, written.size() - 2))
                                                      : parse_toml("key = " + std::string(written), "").items[0].text;
}

class PlaceScanner {
 public:
  PlaceScanner(std::string_view text, bool enters_values) : text_(text), enters_values_(enters_values) {}

  std::vector<TomlPlace> scan() {
    TomlPath table;
    for (std::size_t begin = 0, end = 0, note = 0; begin < text_.size(); begin = end) {
      end = std::min(find_outside(text_, begin, "\n") + 1, text_.size());
      const std::size_t first = text_.find_first_not_of(" \t\r\n", begin);
      if (first < end && text_[first] == '#') {
        continue;
      }
      if (first < end) {
        TomlPlace place{.path = table, .whole = {begin, end}, .note = {note, begin}};
        if (text_[first] == '[') {
          read_heading(first, place);
          table = places_.emplace_back(std::move(place)).path;
        } else {
          const std::size_t value = read_keys(first, place) + 1;
          add_with_value(std::move(place), value, "#\n");
        }
      }
      note = end;
    }
    return std::move(places_);
  }

 private:
  // Returns where the sign after them is.
  std::size_t read_keys(std::size_t at, TomlPlace& place) {
    for (;; ++at) {
      const std::size_t begin = text_.find_first_not_of(" \t", at);
      at = find_outside(text_, begin, ".=]");
      const TextSpan span{begin, text_.find_last_not_of(" \t", at - 1) + 1};
      place.keys.push_back({place.path.size(), span});
      place.path.push_back(key_from(span.in(text_)));
      if (text_[at] != '.') {
        return at;
      }
      if (const auto list = tables_in_list_.find(place.path); list != tables_in_list_.end()) {
        place.path.push_back(std::to_string(list->second - 1));
      }
    }
  }

  void read_heading(std::size_t first, TomlPlace& place) {
    const bool is_of_list = text_[first + 1] == '[';
    place.form = TomlPlace::Form::heading;
    place.path.clear();
    read_keys(first + (is_of_list ? 2 : 1), place);
    if (is_of_list) {
      place.path.push_back(std::to_string(tables_in_list_[place.path]++));
    }
  }

  // Returns where the value ends.
  std::size_t add_with_value(TomlPlace place, std::size_t at, std::string_view enders) {
    const std::size_t begin = text_.find_first_not_of(" \t", at);
    const std::size_t end = text_.find_last_not_of(" \t\r", find_outside(text_, begin, enders) - 1) + 1;
    place.value = {begin, end};
    place.whole.end = std::max(place.whole.end, end);
    places_.push_back(std::move(place));
    if (enters_values_ && (text_[begin] == '[' || text_[begin] == '{')) {
      read_inside(TomlPath(places_.back().path), begin);
    }
    return end;
  }

  void read_inside(const TomlPath& path, std::size_t opening) {
    std::size_t at = next_item(text_, opening + 1);
    for (std::size_t index = 0; text_[at] != ']' && text_[at] != '}'; ++index) {
      TomlPlace place{.form = TomlPlace::Form::pair, .path = path, .whole = {at, at}};
      if (text_[opening] == '{') {
        at = read_keys(at, place) + 1;
      } else {
        place.form = TomlPlace::Form::item;
        place.path.push_back(std::to_string(index));
      }
      at = next_item(text_, add_with_value(std::move(place), at, ",]}#\n"));
    }
  }

  std::string_view text_;
  bool enters_values_;
  std::map<TomlPath, std::size_t> tables_in_list_;
  std::vector<TomlPlace> places_;
};

}  // namespace

bool starts_with(const TomlPath& path, const TomlPath& start) {
  return path.size() >= start.size() && std::equal(start.begin(), start.end(), path.begin());
}

TomlPath joined(TomlPath start, const TomlPath& rest) {
  start.insert(start.end(), rest.begin(), rest.end());
  return start;
}

const Setting* setting_at(const Setting& root, const TomlPath& path) {
  const Setting* at = &root;
  for (auto key = path.begin(); key != path.end() && at != nullptr; ++key) {
    if (at->kind == Setting::Kind::list) {
      std::size_t index = 0;
      std::from_chars(key->data(), key->data() + key->size(), index);
      at = index < at->items.size() && std::to_string(index) == *key ? &at->items[index] : nullptr;
    } else {
      at = at->find(*key);
    }
  }
  return at;
}

std::vector<TomlPlace> statements_in(std::string_view text) { return PlaceScanner(text, false).scan(); }

std::vector<TomlPlace> places_in(std::string_view text) { return PlaceScanner(text, true).scan(); }

std::string words_of_note(std::string_view comment_lines) {
  std::string words;
  for (std::size_t at = 0; (at = comment_lines.find('#', at)) != std::string_view::npos;) {
    const std::size_t end = comment_lines.find_first_of("\r\n", at);
    const std::string_view line = comment_lines.substr(at + 1, end - at - 1);
    words.append(line.substr(line.starts_with(' ') ? 1 : 0)) += '\n';
    at = end;
  }
  return words.substr(0, words.empty() ? 0 : words.size() - 1);
}

}  // namespace croft
