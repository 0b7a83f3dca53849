#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "croft/data/mesh.hpp"
#include "support/curve_worlds.hpp"

namespace croft::test {

/// A node's meshes, each checked for defects.
inline Meshes meshes_of(TestWorld& world, std::string_view node) {
  auto meshes = std::get<Meshes>(world.data(node));
  for (std::size_t index = 0; index < meshes.size(); ++index) {
    EXPECT_EQ(find_defect(meshes[index]), std::nullopt) << node;
  }
  return meshes;
}

inline Mesh only_mesh(TestWorld& world, std::string_view node) {
  const Meshes meshes = meshes_of(world, node);
  ensure(meshes.size() == 1, "the node gives one mesh");
  return meshes[0];
}

/// Negative if the mesh faces inwards. It must be closed.
inline double enclosed_volume(const Mesh& mesh) {
  EXPECT_TRUE(is_closed(mesh));
  double volume = 0;
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    const auto [a, b, c] = mesh.face(face);
    volume += dot(a - mesh.positions[0], cross(b - a, c - a)) / 6;
  }
  return volume;
}

inline bool has_vertex(const Mesh& mesh, Vec3 place, double tolerance = 1e-9) {
  return std::ranges::any_of(mesh.positions, [&](Vec3 vertex) { return length(vertex - place) <= tolerance; });
}

inline testing::AssertionResult has_bounds(const Mesh& mesh, Vec3 least, Vec3 greatest) {
  const Box box = bounds_of(mesh);
  return is_near(box.min, least, 1e-6) ? is_near(box.max, greatest, 1e-6) : is_near(box.min, least, 1e-6);
}

}  // namespace croft::test
