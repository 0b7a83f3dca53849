#include "croft/world/toml_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "croft/graph/toml_settings.hpp"
#include "croft/world/toml_spans.hpp"

namespace croft {

std::string toml_string(std::string_view text) {
  std::string written = "\"";
  for (const unsigned char letter : text) {
    if (letter == '\n') {
      written += "\\n";
    } else if (letter < 0x20 || letter == 0x7f) {
      written += fmt::format("\\u{:04X}", letter);
    } else {
      written.append(letter == '"' || letter == '\\' ? 1 : 0, '\\') += static_cast<char>(letter);
    }
  }
  return written + '"';
}

std::string toml_number(double number) { return fmt::to_string(number + 0.0); }

std::string toml_numbers(std::initializer_list<double> numbers) {
  std::vector<std::string> parts(numbers.size());
  std::ranges::transform(numbers, parts.begin(), toml_number);
  return fmt::format("[{}]", fmt::join(parts, ", "));
}

std::string toml_key(std::string_view key) {
  constexpr std::string_view kBare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  return !key.empty() && key.find_first_not_of(kBare) == std::string_view::npos ? std::string(key) : toml_string(key);
}

std::string toml_keys(const TomlPath& keys) {
  std::vector<std::string> parts(keys.size());
  std::ranges::transform(keys, parts.begin(), toml_key);
  return fmt::to_string(fmt::join(parts, "."));
}

std::string toml_value(const Setting& value) {
  std::vector<std::string> parts;
  parts.reserve(value.items.size());
  for (const Setting& item : value.items) {
    parts.push_back(value.kind == Setting::Kind::map ? toml_key(item.key) + " = " + toml_value(item)
                                                     : toml_value(item));
  }
  switch (value.kind) {
    case Setting::Kind::text:
      return toml_string(value.text);
    case Setting::Kind::number:
      return toml_number(value.number);
    case Setting::Kind::list:
      return fmt::format("[{}]", fmt::join(parts, ", "));
    case Setting::Kind::map:
      return parts.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(parts, ", "));
    default:
      return value.written();
  }
}

std::string toml_laid_out(const Setting& value) {
  constexpr std::size_t kLongestValue = 100;
  const auto is_plain = [](const Setting& item) { return item.items.empty(); };
  std::string line = toml_value(value);
  if (line.size() <= kLongestValue || std::ranges::all_of(value.items, is_plain)) {
    return line;
  }
  const bool is_list = value.kind == Setting::Kind::list;
  std::vector<std::string> parts(value.items.size());
  std::ranges::transform(value.items, parts.begin(), [&](const Setting& item) {
    return is_list ? toml_value(item) : toml_key(item.key) + " = " + toml_laid_out(item);
  });
  return is_list ? fmt::format("[\n  {},\n]", fmt::join(parts, ",\n  "))
                 : fmt::format("{{ {} }}", fmt::join(parts, ", "));
}

std::string toml_lines(const Setting& table) {
  std::string lines;
  for (const Setting& entry : table.items) {
    lines += fmt::format("{} = {}\n", toml_key(entry.key), toml_laid_out(entry));
  }
  return lines;
}

std::string toml_entry(const Setting& entry) {
  if (!is_list_of_lists(entry)) {
    return fmt::format("{} = {}\n", toml_key(entry.key), toml_value(entry));
  }
  std::string lines = toml_key(entry.key) + " = [\n";
  std::ranges::for_each(entry.items, [&](const Setting& item) { lines += fmt::format("  {},\n", toml_value(item)); });
  return lines + "]\n";
}

TomlText::TomlText(std::string text, std::string file)
    : text_(std::move(text)), file_(std::move(file)), root_(parse_toml(text_, file_)) {}

std::string TomlText::with_own_line_ends(std::string_view lines) const { return with_line_ends_of(text_, lines); }

void TomlText::take(std::string changed) {
  root_ = parse_toml(changed, file_);
  text_ = std::move(changed);
}

std::vector<std::string> TomlText::keys_in(const Path& path) const {
  const Setting* table = find(path);
  std::vector<std::string> keys;
  if (table != nullptr) {
    std::ranges::transform(table->items, std::back_inserter(keys), &Setting::key);
  }
  return keys;
}

void TomlText::replace_table(const Path& path, const std::string& lines, const std::optional<Path>& before) {
  const std::string ending = with_own_line_ends("\n");
  std::string added = with_own_line_ends(lines);
  std::string changed;
  std::size_t copied = 0;
  const auto copy_up_to = [&](std::size_t end) {
    changed.append(text_, copied, end - copied);
    copied = end;
  };
  const std::vector<TomlPlace> all = statements_in(text_);
  const bool has_heading =
      std::ranges::any_of(all, [&](const TomlPlace& one) { return one.is_heading() && one.path == path; });
  for (const TomlPlace& statement : all) {
    if (starts_with(statement.path, path)) {
      copy_up_to(statement.whole.begin);
      copied = statement.whole.end;
      if (statement.is_heading() && statement.path == path && added.empty() &&
          changed.ends_with(fmt::format("{0}{0}", ending))) {
        changed.resize(changed.size() - ending.size());
      }
      changed += statement.is_heading() && statement.path == path ? std::exchange(added, "") : "";
    } else if (!has_heading && statement.is_heading() && statement.path == before && !added.empty()) {
      // Above the comments that lead into that heading.
      const std::size_t gap = text_.rfind(fmt::format("\n{}", ending), statement.whole.begin - 1);
      const bool is_near =
          gap != std::string::npos && (&statement == all.data() || gap + 1 >= (&statement - 1)->whole.end);
      copy_up_to(is_near ? std::max(copied, gap + 1 + ending.size()) : statement.whole.begin);
      changed += std::exchange(added, "").append(ending);
    }
  }
  copy_up_to(text_.size());
  if (!added.empty()) {
    changed.append(changed.ends_with('\n') ? "" : ending).append(ending) += added;
  }
  take(std::move(changed));
}

std::string TomlText::cut(const Path& path) { return cut_each(std::set<Path>{path}).at(path); }

std::map<TomlPath, std::string> TomlText::cut_each(const std::set<Path>& paths) {
  std::map<Path, std::string> taken;
  if (paths.empty()) {
    return taken;
  }
  std::ranges::for_each(paths, [&](const Path& path) { taken.try_emplace(path); });
  const std::string blank_line = "\n" + with_own_line_ends("\n");
  std::string kept;
  std::size_t copied = 0;
  const std::string* last = nullptr;
  for (TomlPlace& statement : statements_in(text_)) {
    statement.path.resize(std::min(statement.path.size(), paths.begin()->size()));
    const auto found = taken.find(statement.path);
    const bool is_within = found != taken.end();
    std::string& into = is_within ? found->second : kept;
    const bool was_within = std::exchange(last, &into) == &into;
    // Blank lines and comments. Those after the last blank line belong to the statement.
    const std::string above = text_.substr(copied, statement.whole.begin - copied);
    const std::size_t blank = ("\n" + above).rfind(blank_line);
    const std::size_t own = blank == std::string::npos ? 0 : above.find('\n', blank) + 1;
    const std::size_t left = !is_within                          ? above.size()
                             : was_within                        ? 0
                             : statement.is_heading() && own > 0 ? blank
                                                                 : own;
    kept += above.substr(0, left);
    into += is_within ? above.substr(was_within ? 0 : own) : "";
    into.append(text_, statement.whole.begin, statement.whole.end - statement.whole.begin);
    copied = statement.whole.end;
  }
  take(kept + text_.substr(copied));
  for (auto& [path, lines] : taken) {
    lines += lines.empty() || lines.ends_with('\n') ? "" : "\n";
  }
  return taken;
}

void TomlText::edit_tables(const std::string& section, const std::set<std::string>& names,
                           const std::function<void(const std::string&, TomlText&)>& edit) {
  std::vector<std::pair<std::string, TextSpan>> stretches;
  std::map<std::string, bool> is_one_piece;
  const std::vector<TomlPlace> all = statements_in(text_);
  for (const TomlPlace& one : all) {
    if (one.path.size() < 2 || one.path[0] != section || !names.contains(one.path[1])) {
      continue;
    }
    if (&one != all.data() && starts_with((&one - 1)->path, {section, one.path[1]})) {
      stretches.back().second.end = one.whole.end;
    } else {
      stretches.emplace_back(one.path[1], one.whole);
      const auto [known, is_first] = is_one_piece.try_emplace(one.path[1]);
      known->second = is_first && one.is_heading() && one.path.size() == 2;
    }
  }
  // Each piece starts with the file's line end, which its new lines then take.
  const std::string ending = with_own_line_ends("\n");
  std::string changed;
  std::size_t copied = 0;
  for (const auto& [name, span] : stretches) {
    if (is_one_piece[name]) {
      TomlText piece(ending + std::string(span.in(text_)), file_);
      edit(name, piece);
      changed.append(text_, copied, span.begin - copied).append(piece.text_, ending.size());
      copied = span.end;
    }
  }
  take(changed.append(text_, copied));
  for (const std::string& name : names) {
    if (!is_one_piece[name]) {
      edit(name, *this);
    }
  }
}

void TomlText::give_headings(const std::string& section) {
  std::set<Path> headings, values;
  std::ranges::for_each(statements_in(text_),
                        [&](const TomlPlace& one) { (one.is_heading() ? headings : values).insert(one.path); });
  const bool is_inline = values.contains({section});
  const auto has_heading = [&](const std::string& name) { return headings.contains({section, name}); };
  if (!is_inline && std::ranges::all_of(keys_in({section}), has_heading)) {
    return;
  }
  const std::vector<Setting> tables = find({section})->items;
  std::string lines = is_inline ? comments_in(cut({section})) : "";
  std::set<Path> paths;
  std::ranges::for_each(tables, [&](const Setting& table) { paths.insert(Path{section, table.key}); });
  const std::map<Path, std::string> written = cut_each(paths);
  for (const Setting& table : tables) {
    lines += fmt::format("{}{}[{}.{}]\n", &table == tables.data() ? "" : "\n",
                         comments_in(written.at({section, table.key})), toml_key(section), toml_key(table.key));
    std::ranges::for_each(table.items, [&](const Setting& entry) { lines += toml_entry(entry); });
  }
  replace_table({section}, lines);
}

void TomlText::set(const Path& table, const Setting& entry, std::span<const std::string_view> later_keys) {
  Path path = table;
  path.push_back(entry.key);
  std::vector<TomlPlace> all = statements_in(text_);
  if (const auto own = std::ranges::find(all, path, &TomlPlace::path); own != all.end() && !own->is_heading()) {
    const auto [begin, end] = own->value;
    const std::string value =
        patched_value(text_.substr(begin, end - begin), *find(path), entry, with_own_line_ends("\n"));
    take(std::string(text_).replace(begin, end - begin, value));
    return;
  }
  std::string lines = toml_entry(entry);
  if (find(path) != nullptr) {
    lines = comments_in(cut(path)) + lines;
    all = statements_in(text_);
  }
  auto above = std::ranges::find(all, table, &TomlPlace::path);
  ensure(above != all.end() && above->is_heading(), "the table has a heading");
  while (above + 1 != all.end() && !above[1].is_heading() &&
         std::ranges::count(later_keys, above[1].path[table.size()]) == 0) {
    ++above;
  }
  take(std::string(text_).insert(above->whole.end,
                                 with_own_line_ends(text_[above->whole.end - 1] == '\n' ? lines : '\n' + lines)));
}

bool TomlText::has_comment(const Path& path) const {
  return std::ranges::any_of(statements_in(text_), [&](const TomlPlace& one) {
    return one.path == path && !comments_in(text_.substr(one.whole.begin, one.whole.end - one.whole.begin)).empty();
  });
}

}  // namespace croft
