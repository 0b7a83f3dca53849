#pragma once

#include <vector>

#include "croft/data/solid.hpp"

namespace croft::booleans {

/// A closed surface that shares no vertex with another.
struct Shell {
  std::vector<std::uint32_t> faces;
  /// Negative for a cavity.
  double volume = 0;
  double area = 0;
  Box box;
};

/// In the order of their first faces.
std::vector<Shell> shells_of(const Solid& solid);

/// Those faces, with only the vertices and materials that they use, in the order of first use.
Solid solid_from_faces(const Solid& whole, const std::vector<std::uint32_t>& faces);

}  // namespace croft::booleans
