#include "croft/world/toml_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "croft/graph/toml_settings.hpp"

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

// The first of those characters that is in no string, comment or brackets; or the end.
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

TomlText::Path path_from(std::string_view dotted) {
  TomlText::Path path;
  const Setting root = parse_toml(std::string(dotted) + " = 0", "");
  for (const Setting* table = &root; !table->items.empty(); table = table->items.data()) {
    path.push_back(table->items[0].key);
  }
  return path;
}

bool starts_with(const TomlText::Path& path, const TomlText::Path& start) {
  return path.size() >= start.size() && std::equal(start.begin(), start.end(), path.begin());
}

}  // namespace

std::string toml_string(std::string_view text) {
  std::string written = "\"";
  for (const unsigned char letter : text) {
    if (letter < 0x20 || letter == 0x7f) {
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

TomlText::TomlText(std::string text, std::string file)
    : text_(std::move(text)), file_(std::move(file)), root_(parse_toml(text_, file_)) {}

std::vector<std::string> TomlText::keys_in(const Path& path) const {
  const Setting* table = &root_;
  for (auto key = path.begin(); key != path.end() && table != nullptr; ++key) {
    table = table->find(*key);
  }
  std::vector<std::string> keys;
  if (table != nullptr) {
    std::ranges::transform(table->items, std::back_inserter(keys), &Setting::key);
  }
  return keys;
}

std::vector<TomlText::Statement> TomlText::statements() const {
  std::vector<Statement> all;
  Path table;
  for (std::size_t begin = 0, end = 0; begin < text_.size(); begin = end) {
    end = std::min(find_outside(text_, begin, "\n") + 1, text_.size());
    const std::size_t first = text_.find_first_not_of(" \t\r\n", begin);
    if (first >= end || text_[first] == '#') {
      continue;
    }
    const bool is_heading = text_[first] == '[';
    const std::size_t key = text_.find_first_not_of('[', first);
    const Path own =
        path_from(std::string_view(text_).substr(key, find_outside(text_, key, is_heading ? "]" : "=") - key));
    table = is_heading ? own : table;
    all.push_back({table, is_heading, begin, end});
    if (!is_heading) {
      all.back().path.insert(all.back().path.end(), own.begin(), own.end());
    }
  }
  return all;
}

void TomlText::replace_table(const Path& path, const std::string& lines, const std::optional<Path>& before) {
  const std::string_view ending = text_.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  std::string added;
  for (const char letter : lines) {
    letter == '\n' ? added += ending : added += letter;
  }
  std::string changed;
  std::size_t copied = 0;
  const auto copy_up_to = [&](std::size_t end) {
    changed.append(text_, copied, end - copied);
    copied = end;
  };
  const std::vector<Statement> all = statements();
  const bool has_heading =
      std::ranges::any_of(all, [&](const Statement& one) { return one.is_heading && one.path == path; });
  for (const Statement& statement : all) {
    if (starts_with(statement.path, path)) {
      copy_up_to(statement.begin);
      copied = statement.end;
      if (statement.is_heading && statement.path == path && added.empty() &&
          changed.ends_with(fmt::format("{0}{0}", ending))) {
        changed.resize(changed.size() - ending.size());
      }
      changed += statement.is_heading && statement.path == path ? std::exchange(added, "") : "";
    } else if (!has_heading && statement.is_heading && statement.path == before && !added.empty()) {
      // Above the comments that lead into that heading.
      const std::size_t gap = text_.rfind(fmt::format("\n{}", ending), statement.begin - 1);
      const bool is_near = gap != std::string::npos && (&statement == all.data() || gap + 1 >= (&statement - 1)->end);
      copy_up_to(is_near ? std::max(copied, gap + 1 + ending.size()) : statement.begin);
      changed += std::exchange(added, "").append(ending);
    }
  }
  copy_up_to(text_.size());
  if (!added.empty()) {
    changed.append(changed.ends_with('\n') ? "" : ending).append(ending) += added;
  }
  root_ = parse_toml(changed, file_);
  text_ = std::move(changed);
}

}  // namespace croft
