#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "croft/data/model.hpp"

namespace croft::test {

using Triangle = std::array<Vec3, 3>;

inline std::vector<Triangle> triangles_of(const Model& model) {
  std::vector<Triangle> triangles;
  for (const ModelPart& part : model.parts) {
    for (std::size_t first = 0; first < part.indices.size(); first += 3) {
      const auto corner = [&](std::size_t k) { return to_vec3(part.positions.at(part.indices.at(first + k))); };
      triangles.push_back({corner(0), corner(1), corner(2)});
    }
  }
  return triangles;
}

/// Of a closed model. Negative if it faces inwards.
inline double volume_of(const Model& model) {
  double volume = 0;
  for (const auto& [a, b, c] : triangles_of(model)) {
    volume += dot(a, cross(b, c)) / 6;
  }
  return volume;
}

/// The least cosine between a vertex's normal and the side that its triangle's winding faces.
inline double least_normal_agreement(const Model& model) {
  double least = 1;
  for (const ModelPart& part : model.parts) {
    std::size_t at = 0;
    for (const auto& [a, b, c] : triangles_of({{part}})) {
      for (int k = 0; k < 3; ++k) {
        least = std::min(least, dot(normalized(cross(b - a, c - a)), to_vec3(part.normals.at(part.indices[at++]))));
      }
    }
  }
  return least;
}

}  // namespace croft::test
