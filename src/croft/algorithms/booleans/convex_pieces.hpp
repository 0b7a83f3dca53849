#pragma once

#include <vector>

#include "croft/data/solid.hpp"

namespace croft {

/// Convex solids that fill the solid and do not overlap, for collision. Throws an Error that says where, if the solid
/// is open or crosses itself.
std::vector<Solid> convex_pieces(const Solid& solid);

}  // namespace croft
