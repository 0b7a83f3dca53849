#include "croft/graph/setting.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "croft/core/spelling.hpp"

#include "croft/core/hash.hpp"

namespace croft {

const Setting* Setting::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &Setting::key);
  return kind == Kind::map && found != items.end() ? &*found : nullptr;
}

std::string Setting::written() const {
  std::vector<std::string> parts;
  parts.reserve(items.size());
  for (const Setting& item : items) {
    parts.push_back(kind == Kind::map ? item.key + " = " + item.written() : item.written());
  }
  switch (kind) {
    case Kind::boolean:
      return number != 0 ? "true" : "false";
    case Kind::integer:
      return fmt::to_string(integer);
    case Kind::number:
      return fmt::to_string(number);
    case Kind::text:
      return in_quotes(text);
    case Kind::list:
      return fmt::format("[{}]", fmt::join(parts, ", "));
    default:
      return fmt::format("{{ {} }}", fmt::join(parts, ", "));
  }
}

void Setting::place_at(const Location& place) {
  where = place;
  for (Setting& item : items) {
    item.place_at(place);
  }
}

std::uint64_t Setting::hash() const {
  std::uint64_t all = combine_number(combine(static_cast<std::uint64_t>(kind), hash_text(text)), number);
  all = combine(all, static_cast<std::uint64_t>(integer));
  for (const Setting& item : items) {
    all = combine(combine(all, hash_text(item.key)), item.hash());
  }
  return all;
}

}  // namespace croft
