#include "croft/graph/toml_settings.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"

namespace croft {
namespace {

// Settings are walked recursively.
constexpr int kDeepestSetting = 100;
// As settings, a file of numbers takes some fifty times its size.
constexpr std::size_t kLargestToml = std::size_t{64} << 20;

[[noreturn]] void refuse_deep_setting(const Location& where) {
  throw Error(where, fmt::format("this is nested more than {} deep; flatten it", kDeepestSetting));
}

// Where the text in quotes that starts there ends.
std::size_t end_of_quotes(std::string_view text, std::size_t start) {
  const char mark = text[start];
  const std::size_t marks = text.substr(start, 3) == std::string(3, mark) ? 3 : 1;
  std::size_t at = start + marks;
  while (at < text.size() && text.substr(at, marks) != text.substr(start, marks) && (marks == 3 || text[at] != '\n')) {
    at += mark == '"' && text[at] == '\\' ? 2 : 1;
  }
  // A text of several lines may itself end in quotes.
  return std::min(marks == 3 ? text.find_first_not_of(mark, at) : at + 1, text.size());
}

// The parser puts no limit on the parts of a dotted key, and recurses through them.
void check_dotted_keys(std::string_view text, const std::string& file) {
  // The dots so far, at each bracket that is open.
  std::vector<int> open{0};
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"' || letter == '\'') {
      at = end_of_quotes(text, at) - 1;
    } else if (letter == '#') {
      at = std::min(text.find('\n', at), text.size()) - 1;
    } else if (letter == '[' || letter == '{') {
      open.push_back(dots);
    } else if ((letter == ']' || letter == '}') && open.size() > 1) {
      open.pop_back();
    } else if (letter == ',' || letter == '\n') {
      dots = open.back();
    }
    dots += letter == '.' ? 1 : 0;
    // One may be a number's.
    if (dots > kDeepestSetting + 1) {
      refuse_deep_setting({file, line_at(text, at)});
    }
  }
}

Setting converted(const toml::node& node, const Location& where, int depth) {
  if (depth > kDeepestSetting) {
    refuse_deep_setting(where);
  }
  Setting setting;
  if (const auto* table = node.as_table()) {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, value] : *table) {
      entries.emplace_back(&key, &value);
    }
    std::ranges::stable_sort(
        entries, [](const auto& a, const auto& b) { return a.first->source().begin < b.first->source().begin; });
    for (const auto& [key, value] : entries) {
      setting.items.push_back(converted(*value, {where.file, static_cast<int>(key->source().begin.line)}, depth + 1));
      setting.items.back().key = key->str();
    }
  } else if (const auto* array = node.as_array()) {
    setting.kind = Setting::Kind::list;
    for (const toml::node& item : *array) {
      setting.items.push_back(converted(item, {where.file, static_cast<int>(item.source().begin.line)}, depth + 1));
    }
  } else if (const auto* text = node.as_string()) {
    setting = Setting::of_text(text->get());
  } else if (const auto* integer = node.as_integer()) {
    setting = Setting::of_integer(integer->get());
  } else if (const auto* number = node.as_floating_point()) {
    setting = Setting::of_number(number->get());
  } else if (const auto* boolean = node.as_boolean()) {
    setting = {.kind = Setting::Kind::boolean, .number = boolean->get() ? 1.0 : 0.0};
  } else {
    throw Error(where, "a date or a time has no meaning here; put it in quotes if it is a text");
  }
  setting.where = where;
  return setting;
}

std::string_view line_of(std::string_view text, std::size_t line) {
  for (; line > 1 && text.find('\n') != std::string_view::npos; --line) {
    text.remove_prefix(text.find('\n') + 1);
  }
  return text.substr(0, text.find('\n'));
}

std::string_view remedy_for(std::string_view fault, std::string_view line) {
  // These come with copied text, and the parser's own words do not give them away.
  if (trimmed(line).starts_with("```")) {
    return "remove the lines of ``` around the text";
  }
  if (fault.find("\\u00A0") != std::string_view::npos) {
    return "this line holds a no-break space, so type its spaces again";
  }
  if (line.substr(0, line.size() - 1).find('\r') != std::string_view::npos) {
    return "save the file with LF or CRLF line ends";
  }
  if (fault.find("inline table") != std::string_view::npos) {
    return "write { ... } on one line with no comma at the end, or give it a [heading] of its own";
  }
  if (fault.find("escape") != std::string_view::npos) {
    return "write paths with / or in 'single quotes'";
  }
  if (fault.find("redefine") != std::string_view::npos) {
    return "rename or remove one of the two";
  }
  if (fault.find("floating-point") != std::string_view::npos || fault.ends_with("saw ','")) {
    return "write a number like 0.5, a list in [brackets], and an expression in double quotes";
  }
  return R"(write key = value, with text, "@wires" and expressions in straight double quotes)";
}

}  // namespace

Setting parse_toml(std::string_view text, const std::string& file) {
  if (text.size() > kLargestToml) {
    throw Error({file, 1},
                fmt::format("this TOML file is larger than {} MiB; split it, or keep long lists of places in "
                            "a CSV or a drawing",
                            kLargestToml >> 20));
  }
  check_dotted_keys(text, file);
  try {
    return converted(toml::parse(text), {file, 1}, 0);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    throw Error({file, static_cast<int>(line)}, fmt::format("this is not valid TOML ({}); {}", error.description(),
                                                            remedy_for(error.description(), line_of(text, line))));
  }
}

Setting read_versioned_toml(const FileView& files, const std::filesystem::path& file, int known_format) {
  Setting root = parse_toml(decode_text(files.read(file)), utf8(file));
  const Setting* format = root.find("format");
  if (format == nullptr) {
    throw Error(root.where, fmt::format(R"("format" is missing; make the first line format = {})", known_format));
  }
  if (!format->is_number()) {
    throw Error(format->where, fmt::format(R"("format" is {}; it must be a number with no quotes: format = {})",
                                           format->written(), known_format));
  }
  if (format->number != known_format) {
    throw Error(
        format->where,
        fmt::format("format {0} is unknown: this Croft reads format {1}; write format = {1}, or use a newer Croft",
                    format->written(), known_format));
  }
  return root;
}

}  // namespace croft
