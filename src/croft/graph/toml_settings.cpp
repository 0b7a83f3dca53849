#include "croft/graph/toml_settings.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"

namespace croft {
namespace {

// Settings are walked recursively, and the parser puts no limit on the parts of a dotted key.
constexpr int kDeepestSetting = 100;

Setting converted(const toml::node& node, const Location& where, int depth) {
  if (depth > kDeepestSetting) {
    throw Error(where, fmt::format("this is nested more than {} deep; flatten it", kDeepestSetting));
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
