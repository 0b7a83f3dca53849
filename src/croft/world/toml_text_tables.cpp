// The members of TomlText that work on a table or a value however it is written.

#include <fmt/core.h>

#include <algorithm>

#include "croft/world/toml_spans.hpp"
#include "croft/world/toml_text.hpp"

namespace croft {
namespace {

std::string comment_lines(std::string_view words, std::string_view indent) {
  std::string lines;
  for (std::size_t at = 0; at < words.size();) {
    const std::size_t end = std::min(words.find('\n', at), words.size());
    std::string line(words.substr(at, end - at));
    // No comment may hold these.
    std::erase_if(line, [](unsigned char letter) { return (letter < 0x20 && letter != '\t') || letter == 0x7f; });
    lines += fmt::format("{}#{}{}\n", indent, line.empty() ? "" : " ", line);
    at = end + 1;
  }
  return lines;
}

}  // namespace

void TomlText::change(std::vector<TomlChange> changes) {
  TomlText changed = *this;
  while (!changes.empty()) {
    changed.take(patched_toml(changed.text_, changed.root_, changes));
  }
  *this = std::move(changed);
}

void TomlText::rename(const Path& path, const std::string& name) {
  std::string changed;
  std::size_t copied = 0;
  for (const TomlPlace& place : places_in(text_)) {
    const auto key = std::ranges::find(place.keys, path.size() - 1, &TomlPlace::Key::depth);
    if (key != place.keys.end() && starts_with(place.path, path) && name != path.back()) {
      changed.append(text_, copied, key->span.begin - copied) += toml_key(name);
      copied = key->span.end;
    }
  }
  take(changed + text_.substr(copied));
}

void TomlText::set_note(const Path& path, std::string_view words) {
  const auto is_of_it = [&](const TomlPlace& place) { return starts_with(place.path, path); };
  if (std::ranges::none_of(statements_in(text_), is_of_it) && !words.empty()) {
    unfold(path[0]);
  }
  const std::vector<TomlPlace> all = statements_in(text_);
  const auto first = std::ranges::find_if(all, is_of_it);
  if (first != all.end() && words_of_note(first->note.in(text_)) != words) {
    const std::string_view line = first->whole.in(text_);
    const std::string note = comment_lines(words, line.substr(0, line.find_first_not_of(" \t")));
    take(std::string(text_).replace(first->note.begin, first->note.end - first->note.begin, with_own_line_ends(note)));
  }
}

void TomlText::unfold(const std::string& section) {
  if (const Setting* found = find({section}); found != nullptr) {
    const Setting old = *found;
    const bool is_list = old.kind == Setting::Kind::list;
    if (!is_list && old.kind != Setting::Kind::map) {
      throw Error(old.where, fmt::format("{} must be a table; remove this line", toml_string(section)));
    }
    const auto is_inline = [&](const TomlPlace& one) { return !one.is_heading() && one.path == Path{section}; };
    if (std::ranges::any_of(statements_in(text_), is_inline)) {
      std::string lines = comments_in(cut({section}));
      lines += is_list ? "" : fmt::format("[{}]\n{}", toml_key(section), toml_lines(old));
      for (const Setting& item : is_list ? std::span(old.items) : std::span<const Setting>()) {
        lines +=
            fmt::format("{}[[{}]]\n{}", &item == old.items.data() ? "" : "\n", toml_key(section), toml_lines(item));
      }
      append(lines);
    }
  }
}

void TomlText::append(std::string_view lines) {
  const bool has_gap = text_.empty() || text_.ends_with("\n\n") || text_.ends_with("\n\r\n");
  take(text_ + with_own_line_ends(has_gap ? "" : text_.ends_with('\n') ? "\n" : "\n\n") + with_own_line_ends(lines));
}

void TomlText::start_table(const std::string& section, const std::string& before) {
  if (find({section}) == nullptr) {
    const std::vector<TomlPlace> all = statements_in(text_);
    const auto next =
        std::ranges::find_if(all, [&](const TomlPlace& one) { return one.is_heading() && one.path[0] == before; });
    const std::string heading = fmt::format("[{}]\n", toml_key(section));
    next != all.end() ? take(std::string(text_).insert(next->note.begin, with_own_line_ends(heading + '\n')))
                      : append(heading);
  }
}

std::map<std::string, std::string> TomlText::tables_in(const std::string& section) const {
  std::map<std::string, std::string> tables;
  std::map<std::string, bool> has_heading;
  const std::vector<TomlPlace> all = statements_in(text_);
  for (const TomlPlace& one : all) {
    if (one.path.size() >= 2 && one.path[0] == section) {
      const auto [own, is_first] = has_heading.try_emplace(one.path[1], one.is_heading() && one.path.size() == 2);
      const bool follows = !is_first && starts_with((&one - 1)->path, {section, one.path[1]});
      const std::string_view lines =
          TextSpan{follows ? (&one - 1)->whole.end : one.note.begin, one.whole.end}.in(text_);
      std::string& table = tables[one.path[1]];
      table += with_line_ends_of("", lines) + (lines.ends_with('\n') ? "" : "\n");
    }
  }
  const Setting* found = find({section});
  for (const Setting& table : found != nullptr ? std::span(found->items) : std::span<const Setting>()) {
    if (!has_heading[table.key]) {
      tables[table.key] =
          fmt::format("{}[{}]\n{}", comments_in(tables[table.key]), toml_keys({section, table.key}), toml_lines(table));
    }
  }
  return tables;
}

}  // namespace croft
