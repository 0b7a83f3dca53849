#include <gmock/gmock.h>

#include <map>

#include "croft/algorithms/raster/sampling.hpp"
#include "croft/core/maths.hpp"
#include "croft/data/mesh.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

// The faces with that tag, but for walls.
std::vector<Triangle> faces_tagged(TestWorld& world, std::string_view node, std::string_view tag) {
  const auto meshes = std::get<Meshes>(world.data(node));
  EXPECT_EQ(find_defect(meshes.rows), std::nullopt);
  std::vector<Triangle> faces;
  for (std::size_t index = 0; index < meshes.size(); ++index) {
    const Mesh& mesh = meshes[index];
    EXPECT_EQ(find_defect(mesh), std::nullopt);
    for (std::size_t face = 0; face < mesh.face_count(); ++face) {
      if (mesh.materials[mesh.face_materials[face]].surface == tag && normal_of(mesh.face(face)).z != 0) {
        faces.push_back(mesh.face(face));
      }
    }
  }
  return faces;
}

// Overlaps count twice, and no face may be upside down.
double plan_area_of(std::span<const Triangle> faces) {
  double area = 0;
  for (const auto& [a, b, c] : faces) {
    const double twice = cross((b - a).plan(), (c - a).plan());
    EXPECT_GT(twice, -1e-6);
    area += twice / 2;
  }
  return area;
}

// Of the edges that only one face has.
double rim_length_of(std::span<const Triangle> faces) {
  std::map<std::array<double, 6>, double> open;
  for (const Triangle& face : faces) {
    for (std::size_t side = 0; side < 3; ++side) {
      const Vec3 a = face[side];
      const Vec3 b = face[(side + 1) % 3];
      if (open.erase({b.x, b.y, b.z, a.x, a.y, a.z}) == 0) {
        open[{a.x, a.y, a.z, b.x, b.y, b.z}] = length((b - a).plan());
      }
    }
  }
  double total = 0;
  for (const auto& edge : open) {
    total += edge.second;
  }
  return total;
}

double height_over(const Raster& ground, Vec3 place) {
  return place.z - sample(ground, std::array{place.x}, std::array{place.y})[0];
}

const std::string kCrossroads = R"([nodes]
hill = { type = "noise", wavelength = 90, octaves = 3, range = [10, 25] }
main = { type = "curve", through = [[10, 50], [90, 50]], width = 6 }
cross = { type = "curve", through = [[30.3, 20], [30.3, 80]], width = 4 }
side = { type = "curve", through = [[70, 20], [70, 50]], width = 4 }
ways = { type = "grade", curves = ["@main", "@cross", "@side"], terrain = "@hill" }
cut = { type = "carve", terrain = "@hill", curves = "@ways", margin = 1 }
)";

TEST(Road, MergesAtJunctionsWithNoOverlapOrGap) {
  TestWorld world(kCrossroads +
                  R"(paved = { type = "road", curves = "@ways", verge = 1, corner_radius = 2, piece_size = 16 })");
  // Strips, their round ends, and six rounded corners.
  const auto area = [](double more, double radius) {
    const double wide = 3 + more;
    const double narrow = 2 + more;
    return 160 * wide + 2 * narrow * (90 - 3 * wide) + kPi * (wide * wide + 1.5 * narrow * narrow) +
           6 * radius * radius * (1 - kPi / 4);
  };
  std::vector<Triangle> faces = faces_tagged(world, "paved", "road");
  EXPECT_NEAR(plan_area_of(faces), area(0, 3), 1.5);
  std::ranges::copy(faces_tagged(world, "paved", "grass"), std::back_inserter(faces));
  EXPECT_NEAR(plan_area_of(faces), area(1, 2), 1.5);
  EXPECT_NEAR(rim_length_of(faces), (160 - 18) + 2 * (90 - 12) + kPi * (8 + 9) + 6 * (kPi - 4), 1);
}

TEST(Road, LiesOnWhatWasCarved) {
  TestWorld world(kCrossroads + R"(paved = { type = "road", curves = "@ways", verge = 1, lift = 0.05, spacing = 0.5 }
over = { type = "road", curves = "@ways", terrain = "@hill", lift = 0.05 })");
  const Raster cut = world.raster("cut");
  for (const auto& [a, b, c] : faces_tagged(world, "paved", "road")) {
    ASSERT_NEAR(height_over(cut, a), 0.05, 0.01);
    ASSERT_NEAR(height_over(cut, (a + b + c) * (1.0 / 3)), 0.05, 0.01);
  }
  const Raster hill = world.raster("hill");
  for (const auto& [a, b, c] : faces_tagged(world, "over", "road")) {
    ASSERT_GT(height_over(hill, (a + b + c) * (1.0 / 3)), 0.0499);
  }
}

TEST(River, FillsItsChannelUnderABridge) {
  TestWorld world(R"([nodes]
stream = { type = "curve", through = [[-20, 50, 11], [120, 50, 4]], width = 12 }
lane = { type = "curve", through = [[50, 10, 10], [50, 90, 10]], width = 4 }
filled = { type = "carve", terrain = 9, curves = "@lane" }
dug = { type = "carve", terrain = "@filled", curves = "@stream", profile = [[-1, 0], [0, -3], [1, 0]] }
water = { type = "river", curves = "@stream", terrain = "@dug", offset = -1.05 }
bridge = { type = "road", curves = "@lane", terrain = "@dug", lift = 0, verge = 1 })");
  std::vector<Triangle> faces = faces_tagged(world, "water", "water");
  std::erase_if(faces, [](const Triangle& face) { return std::abs(bounds_of(face).center().x - 50) > 50; });
  // The shore, and the 5 cm under it, is 4 m from the middle.
  EXPECT_NEAR(plan_area_of(faces), 800, 1);
  for (const Triangle& face : faces) {
    ASSERT_NEAR(face[0].z, 10 - face[0].x / 20 - 1.05, 1e-4);
  }
  for (const Triangle& face : faces_tagged(world, "bridge", "road")) {
    ASSERT_NEAR(face[0].z, 10, 1e-4);
  }
  const auto verge = faces_tagged(world, "bridge", "grass");
  EXPECT_FALSE(verge.empty());
  EXPECT_TRUE(std::ranges::none_of(verge, [](const Triangle& face) { return std::abs(face[0].y - 50) < 7; }));
  EXPECT_NEAR(world.raster("dug").at(50, 50), 4.5, 1e-3);
}

TEST(Lake, IsLevelAndGoesRoundIslands) {
  TestWorld world(R"toml([nodes]
shore = { type = "curve", through = [[5, 5, 9], [95, 5, 7], [95, 95, 8], [50, 60, 8], [5, 95, 8]], closed = true, holes = [[[20, 20], [40, 20], [30, 40]]], attributes = { name = "mere" } }
bowl = { type = "formula", value = "abs(x - 70) + abs(y - 25)" }
plain = { type = "lake", curves = "@shore" }
held = { type = "lake", curves = "@shore", terrain = "@bowl", surface_tag = "lava" })toml");
  const auto plain = faces_tagged(world, "plain", "water");
  EXPECT_NEAR(plan_area_of(plain), 8100 - 45 * 35 - 200, 0.01);
  EXPECT_TRUE(std::ranges::all_of(plain, [](const Triangle& face) { return face[0].z == 7 && face[2].z == 7; }));
  EXPECT_EQ(std::get<Meshes>(world.data("plain")).rows.attributes.find("name")->text(3), "mere");
  const auto held = faces_tagged(world, "held", "lava");
  EXPECT_NEAR(plan_area_of(held), 2 * 20.05 * 20.05, 0.1);
  EXPECT_EQ(held.at(0)[0].z, 20);
}

TEST(Sea, CoversItsAreaInPiecesExceptUnderLand) {
  TestWorld world(R"toml([nodes]
isle = { type = "formula", value = "30 - sqrt(pow(x - 40, 2) + pow(y - 45, 2))" }
open = { type = "sea", level = 3, piece_size = 50 }
round = { type = "sea", level = 9.95, terrain = "@isle", area = [-0.5, 0, 100, 100] })toml");
  EXPECT_EQ(std::get<Meshes>(world.data("open")).size(), 4);
  EXPECT_EQ(faces_tagged(world, "open", "water").size(), 8);
  EXPECT_EQ(plan_area_of(faces_tagged(world, "open", "water")), 10000);
  EXPECT_NEAR(plan_area_of(faces_tagged(world, "round", "water")), 10050 - kPi * 400, 1);
}

TEST(WaySurfaces, ExplainMistakes) {
  const std::string head = R"([nodes]
line = { type = "curve", through = [[0, 0], [1e7, 0]] }
short = { type = "curve", through = [[0, 0], [9, 0]] }
out = { type = "output_mesh", meshes = "@it" }
)";
  EXPECT_THAT(TestWorld(head + R"(it = { type = "road", curves = "@line" })").error(), HasSubstr(R"(raise "spacing")"));
  EXPECT_THAT(TestWorld(head + R"(it = { type = "sea", area = [0, 0, 1e6, 1e6] })").error(), HasSubstr("piece_size"));
  for (const auto& [type, warning] : {std::pair("road", "no width"), {"lake", "open curve"}}) {
    TestWorld world(head + R"(it = { curves = "@short", type = ")" + type + R"(" })");
    world.build();
    EXPECT_THAT(world.warnings(), HasSubstr(warning));
  }
}

}  // namespace
}  // namespace croft::test
