#pragma once

#include <gmock/gmock.h>

#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "support/mesh_worlds.hpp"
#include "support/solid_checks.hpp"

namespace croft::test {

/// The curves "outer" and "inner": two rooms, of 4 and 6 by 6 m between the middles of their walls.
constexpr std::string_view kTwoRooms = R"(
outer = { type = "curve", through = [{ at = [0, 0], id = "south" }, [10, 0], [10, 6], [0, 6]], closed = true }
inner = { type = "curve", through = [[4, 0], [4, 6]] }
)";
/// What their walls cover, at the usual thickness.
constexpr double kTwoRoomsFootprint = 10.2 * 6.2 - 9.6 * 5.8;

/// The node "house" has those settings. `nodes` come before it.
inline std::string walls_world(std::string_view nodes, std::string_view settings) {
  return "[nodes]\n" + std::string(nodes) + "\n[nodes.house]\ntype = \"walls\"\n" + std::string(settings) + "\n";
}

inline std::string two_rooms_with(std::string_view settings, std::string_view nodes = "") {
  return walls_world(std::string(kTwoRooms) + std::string(nodes),
                     "curves = [\"@outer\", \"@inner\"]\n" + std::string(settings));
}

inline Solid house_solid(TestWorld& world) { return solid_of(only_mesh(world, "house")); }

inline double volume_of_all(TestWorld& world, std::string_view node) {
  const Meshes meshes = meshes_of(world, node);
  double volume = 0;
  for (std::size_t index = 0; index < meshes.size(); ++index) {
    EXPECT_EQ(defect_text(solid_of(meshes[index])), "none") << node;
    volume += enclosed_volume(meshes[index]);
  }
  return volume;
}

inline std::vector<std::string> texts_in(const Points& rows, std::string_view attribute) {
  std::vector<std::string> texts;
  texts.reserve(rows.size);
  for (std::size_t row = 0; row < rows.size; ++row) {
    texts.push_back(rows.attributes.find(attribute)->text(row));
  }
  return texts;
}

/// Numbers in any order, to within rounding.
inline auto are_about(const std::vector<double>& numbers) {
  return testing::UnorderedPointwise(testing::DoubleNear(1e-6), numbers);
}

}  // namespace croft::test
