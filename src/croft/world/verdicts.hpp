#pragma once

#include "croft/world/explain.hpp"

namespace croft {

/// The type in the verdict of a hand edit.
constexpr std::string_view kHandEdit = "hand edit";

/// What a step goes by for one point: a row of `points`, as they come to it.
Verdict verdict_of(World& world, std::size_t step, const Points& points, std::size_t row);
/// Of a hand edit, which leaves its instance at that position.
Verdict verdict_of(const Override& edit, Vec3 position);

}  // namespace croft
