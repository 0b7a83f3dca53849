#include "croft/graph/built_ins.hpp"

#include <algorithm>
#include <array>

#include "croft/core/spelling.hpp"

namespace croft {
namespace {

constexpr auto kBuiltIns = std::to_array<BuiltIn>({
    {"x", ValueType::number, Field::x},
    {"y", ValueType::number, Field::y},
    {"z", ValueType::number, Field::z},
    {"position", ValueType::vector, Field::x},
    {"rotation", ValueType::rotation, Field::qx},
    {"scale", ValueType::vector, Field::sx},
    {"sx", ValueType::number, Field::sx},
    {"sy", ValueType::number, Field::sy},
    {"sz", ValueType::number, Field::sz},
    {"bounds_min", ValueType::vector, Field::min_x},
    {"bounds_max", ValueType::vector, Field::max_x},
    {"density", ValueType::number, Field::density},
    {"steepness", ValueType::number, Field::steepness},
    {"color", ValueType::vector, Field::red},
    {"seed", ValueType::number, Field::seed},
});

constexpr std::array<std::string_view, 6> kOtherReserved{"id", "parent", "qx", "qy", "qz", "qw"};

}  // namespace

std::span<const BuiltIn> built_ins() { return kBuiltIns; }

const BuiltIn* find_built_in(std::string_view name) {
  const auto found = std::ranges::find(kBuiltIns, name, &BuiltIn::name);
  return found != kBuiltIns.end() ? found : nullptr;
}

Attributes traits_of(const Points& points) {
  Attributes traits;
  for (const std::string_view name : kTraits) {
    const BuiltIn& trait = *find_built_in(name);
    Values values{trait.type};
    for (std::size_t part = 0; part < part_count(trait.type); ++part) {
      values.parts[part] = points[trait.first + part];
    }
    traits.set(name, std::move(values));
  }
  return traits;
}

bool is_usual_trait(const Attribute& trait, std::size_t rows) {
  const std::uint64_t usual = content_hash(*traits_of(Points()).find(trait.name), 0);
  for (std::size_t row = 0; row < rows; ++row) {
    if (content_hash(trait.values, row) != usual) {
      return false;
    }
  }
  return true;
}

void absorb_traits(Points& points) {
  for (const std::string_view name : kTraits) {
    if (const Values* values = points.attributes.find(name)) {
      std::copy_n(values->parts.begin(), part_count(values->type), &points[find_built_in(name)->first]);
      points.attributes.erase(name);
    }
  }
}

bool is_reserved(std::string_view name) {
  return find_built_in(name) != nullptr || std::ranges::count(kOtherReserved, name) > 0;
}

void check_attribute_name(std::string_view name, const Location& place) {
  if (name.empty() || is_reserved(name)) {
    throw Error(place, in_quotes(name) + " cannot be the name of an attribute; use another");
  }
}

std::string suggest_attribute(std::string_view name, const std::vector<std::string>& known) {
  return known.empty() ? "write it first, with a `set` node" : suggest(name, known);
}

}  // namespace croft
