#include "croft/output/cells/stand_in.hpp"

#include <gtest/gtest.h>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/world/document.hpp"
#include "support/world_folder.hpp"

namespace croft {
namespace {

Mesh stand_in_of(const std::string& asset) {
  const test::WorldFolder folder;
  folder.write("world.toml", "format = 1\n[assets]\nthing = " + asset);
  const Document document = read_document(folder.path());
  ModelPart all;
  for (const ModelPart& part : document.settings.assets[0].model.parts) {
    const std::array<float, 4> color{static_cast<float>(part.material.color[0]), 0, 0, 1};
    append(all,
           {.positions = part.positions, .colors = std::vector(part.positions.size(), color), .indices = part.indices});
  }
  return mesh_of({{stand_in_for(all)}});
}

double volume_inside(const Mesh& mesh) {
  double sum = 0;
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    const auto [a, b, c] = mesh.face(face);
    sum += dot(a, cross(b, c)) / 6;
  }
  return sum;
}

TEST(StandIn, ATreeKeepsItsCrownAndItsColour) {
  const Mesh tree = stand_in_of(R"({ parts = [{ primitive = "cylinder", size = [0.5, 0.5, 4], color = "#f00" },
    { primitive = "sphere", size = 6, offset = [0, 0, 4], color = "#000" }] })");
  EXPECT_TRUE(is_closed(tree));
  EXPECT_EQ(bounds_of(tree).size().z, 10);
  EXPECT_NEAR(bounds_of(tree).size().x, 6.5, 0.5);
  EXPECT_GT(volume_inside(tree), 0.6 * 113);
  EXPECT_LT(tree.colors[0][0], 0.1);
}

TEST(StandIn, ATowerIsItsBounds) {
  const Mesh tower = stand_in_of(R"({ primitive = "cylinder", size = [4, 4, 20] })");
  EXPECT_TRUE(is_closed(tower));
  EXPECT_NEAR(volume_inside(tower), 320, 1);
}

}  // namespace
}  // namespace croft
