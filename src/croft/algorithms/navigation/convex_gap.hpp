#pragma once

#include <span>

#include "croft/data/mesh.hpp"

namespace croft {

/// Whether some direction shows more than `gap` between two convex solids. With a negative gap, it is false only if
/// they reach that far into each other. The directions are those of the separating axis theorem.
bool are_apart(std::span<const Triangle> a, std::span<const Triangle> b, Metres gap);

}  // namespace croft
