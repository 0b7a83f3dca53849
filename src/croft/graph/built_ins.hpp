#pragma once

#include <span>
#include <string_view>

#include "croft/core/error.hpp"
#include "croft/data/points.hpp"

namespace croft {

/// A name by which users read and write the fields that every point has.
struct BuiltIn {
  std::string_view name;
  ValueType type;
  Field first;
};

std::span<const BuiltIn> built_ins();
const BuiltIn* find_built_in(std::string_view name);

/// The built-ins that an instance has besides its pose and its asset's bounds, and which later rules may read.
constexpr std::array<std::string_view, 4> kTraits{"density", "steepness", "color", "seed"};

/// Under their own names.
Attributes traits_of(const Points& points);
/// Whether every point has the value of it that a new point has.
bool is_usual_trait(const Attribute& trait, std::size_t rows);
/// Moves the attributes that are named as traits into the points' fields.
void absorb_traits(Points& points);

/// Whether a name is taken, by a built-in or by a fixed column of the output, and so cannot be an attribute's.
bool is_reserved(std::string_view name);
/// Throws an Error at that place if the name is such a one, or is empty.
void check_attribute_name(std::string_view name, const Location& place);
/// The remedy for a name that is none of the `known` attributes.
std::string suggest_attribute(std::string_view name, const std::vector<std::string>& known);

}  // namespace croft
