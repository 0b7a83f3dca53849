#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "croft/data/solid.hpp"

namespace croft::blocks {

/// The faces that edges in one plane go round. Each edge runs from one vertex to another, with a face on its left as
/// seen against the normal, and as many leave each vertex as reach it.
std::vector<Face> faces_within(const Solid& solid, std::vector<std::array<std::uint32_t, 2>> edges, Vec3 normal,
                               std::uint32_t material);

}  // namespace croft::blocks
