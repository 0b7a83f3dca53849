#pragma once

#include <cstdint>
#include <vector>

#include "croft/data/model.hpp"

namespace croft {

/// A flat polygon.
struct Face {
  /// Lists of vertices. The first runs counter-clockwise from outside; the others are holes, and run the other way.
  std::vector<std::vector<std::uint32_t>> loops;
  /// Its place in the solid's materials.
  std::uint32_t material = 0;
};

/// A closed shape as people model it. Every edge is run along by two faces, once each way. Wires carry it as a `Mesh`.
struct Solid {
  std::vector<Vec3> vertices;
  std::vector<Face> faces;
  std::vector<Material> materials;
};

}  // namespace croft
