#include "croft/data/attributes.hpp"

#include <algorithm>
#include <utility>

#include "croft/core/hash.hpp"

namespace croft {

std::string_view type_name(ValueType type) {
  constexpr std::array<std::string_view, 6> kNames{"bool", "int", "float", "vector", "rotation", "string"};
  return kNames[static_cast<std::size_t>(type)];
}

Values Values::blank(ValueType type) { return {type, {0.0, 0.0, 0.0, type == ValueType::rotation ? 1.0 : 0.0}}; }

Values Values::of_text(std::string_view text) {
  auto texts = std::make_shared<Lexicon>();
  const double code = texts->add(text);
  return {ValueType::text, {code}, std::move(texts)};
}

const std::string& Values::text(std::size_t row) const {
  static const Lexicon none;
  return (lexicon ? *lexicon : none).text(parts[0][row]);
}

const Values* Attributes::find(std::string_view name) const {
  const auto found = std::ranges::find(list_, name, &Attribute::name);
  return found != list_.end() ? &found->values : nullptr;
}

void Attributes::set(std::string_view name, Values values) {
  const auto place = std::ranges::lower_bound(list_, name, std::less<>(), &Attribute::name);
  if (place != list_.end() && place->name == name) {
    place->values = std::move(values);
  } else {
    list_.insert(place, {std::string(name), std::move(values)});
  }
}

void Attributes::erase(std::string_view name) {
  std::erase_if(list_, [name](const Attribute& attribute) { return attribute.name == name; });
}

std::uint64_t content_hash(const Values& values, std::size_t row) {
  auto hash = static_cast<std::uint64_t>(values.type);
  for (std::size_t part = 0; part < part_count(values.type); ++part) {
    hash = combine_number(hash, values.parts[part][row]);
  }
  return hash;
}

std::uint64_t content_hash(const Attributes& attributes, std::size_t row) {
  std::uint64_t hash = 0;
  for (const auto& [name, values] : attributes) {
    hash = combine(combine(hash, hash_text(name)), content_hash(values, row));
  }
  return hash;
}

}  // namespace croft
