#include <gmock/gmock.h>

#include "croft/algorithms/mesh/mesh_index.hpp"
#include "croft/core/files.hpp"
#include "croft/core/maths.hpp"
#include "croft/output/export.hpp"
#include "support/glb_contents.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view kGate = R"([nodes]
gate = { type = "box", center = [10, 20, 3], size = [2, 4, 6] }
bell = { type = "output_volume", of = "@gate", kind = "trigger", properties = { event = 'a "b", c', density = 0.5 } }
)";

double room_in(TestWorld& world, std::string_view node) {
  const auto meshes = std::get<Meshes>(world.data(node));
  double room = 0;
  for (std::size_t row = 0; row < meshes.size(); ++row) {
    EXPECT_TRUE(is_closed(meshes[row]));
    for (std::size_t face = 0; face < meshes[row].face_count(); ++face) {
      const auto [a, b, c] = meshes[row].face(face);
      room += dot(a, cross(b, c)) / 6;
    }
  }
  return room;
}

TEST(OutputVolume, EnclosesAreasCorridorsAndBounds) {
  TestWorld world(R"x([nodes]
yard = { type = "curve", through = [[10, 10, 2], [10, 50, 2], [50, 50, 5], [50, 10, 2]], closed = true }
well = { type = "curve", through = [[20, 20], [30, 20], [30, 30], [20, 30]], closed = true }
ring = { type = "area_boolean", curves = "@yard", operation = "difference", with = "@well" }
lane = { type = "curve", through = [[10, 70], [60, 70]], width = 4 }
ribbon = { type = "sweep", curves = "@lane" }
spot = { type = "points", at = [[80, 80, 0]] }
turned = { type = "set", points = "@spot", values = { scale = "[-2, 3, 4]", rotation = "angles(10, 20, 30)" } }
of_area = { type = "output_volume", of = "@ring", kind = "fog", height = [-1, 6] }
of_corridor = { type = "output_volume", of = "@lane", kind = "fog" }
of_ribbon = { type = "output_volume", of = "@ribbon", kind = "fog", height = [-3, 0] }
of_points = { type = "output_volume", of = "@turned", kind = "fog" })x");
  EXPECT_NEAR(room_in(world, "of_area"), 1500 * (3 + 7), 1e-6);
  EXPECT_NEAR(room_in(world, "of_corridor"), (200 + 4 * kPi) * 10, 1);
  EXPECT_NEAR(room_in(world, "of_ribbon"), 600, 1e-6);
  EXPECT_NEAR(room_in(world, "of_points"), 24, 1e-6);
}

TEST(OutputVolume, OfAMaskHoldsItFromTheGroundUp) {
  TestWorld world(R"x([nodes]
ring = { type = "formula", value = "1 - abs(sqrt(x * x + y * y) - 30) / 20" }
flat = { type = "output_volume", of = "@ring", kind = "fog", area = [-50, -50, 50, 50] }
draped = { type = "output_volume", of = "@ring", kind = "fog", area = [-50, -50, 50, 50], surface = "100 + x / 2" })x");
  EXPECT_NEAR(room_in(world, "flat") / (10 * kPi * (40 * 40 - 20 * 20)), 1, 1e-3);
  const MeshIndex draped(std::get<Meshes>(world.data("draped")));
  EXPECT_EQ(draped.meshes().size(), 4);
  for (int y = -45; y < 45; y += 3) {
    for (int x = -45; x < 45; x += 3) {
      const double beyond = std::abs(std::hypot(x, y) - 30) - 10;
      for (const double above : {0.1, 9.9}) {
        EXPECT_TRUE(std::abs(beyond) < 0.1 ||
                    draped.contains({1.0 * x, 1.0 * y, 100 + x / 2.0 + above}) == (beyond < 0));
      }
    }
  }
}

TEST(OutputVolume, OfSamplesThatEqualTheThresholdCoversThemOnce) {
  TestWorld world(R"x([nodes]
m = { type = "formula", value = "random() > 0.3" }
v = { type = "output_volume", of = "@m", kind = "fog", threshold = 1, height = [0, 1], area = [0, 0, 40, 40] })x");
  const Raster mask = world.raster("m");
  double area = 0;
  for (int j = 0; j < 40; ++j) {
    for (int i = 0; i < 40; ++i) {
      area += mask.at(i, j) * mask.at(i + 1, j + 1) * (mask.at(i + 1, j) + mask.at(i, j + 1)) / 2;
    }
  }
  const auto volumes = std::get<Meshes>(world.data("v"));
  double roof = 0;
  for (std::size_t row = 0; row < volumes.size(); ++row) {
    for (std::size_t face = 0; face < volumes[row].face_count(); ++face) {
      roof += bounds_of(volumes[row].face(face)).min.z == 1 ? area_of(volumes[row].face(face)) : 0;
    }
  }
  EXPECT_NEAR(roof, area, 0.45);
}

TEST(OutputVolume, IsDataInTheGlbAndTheCsvAndNothingInTheObj) {
  TestWorld world(kGate);
  const BuildTotals totals = export_world(world.world(), world.world().whole(), {"glb", "csv", "obj"}, world.folder());
  EXPECT_EQ(totals.mesh_faces, 0);
  EXPECT_NE(totals.digest, Digest{});
  EXPECT_EQ(read_file(world.folder() / "meshes.obj"), "");
  const std::string csv = read_file(world.folder() / "volumes.csv");
  EXPECT_THAT(csv, testing::StartsWith("id,kind,bounds_min.x,"));
  EXPECT_THAT(csv, HasSubstr("bounds_max.z,density,event\n"));
  EXPECT_THAT(csv, testing::EndsWith(",trigger,9,18,0,11,22,6,0.5,\"a \"\"b\"\", c\"\n"));

  const GlbContents glb(read_file(world.folder() / "world.glb"));
  EXPECT_FALSE(glb.json.contains("meshes"));
  const nlohmann::json& node = glb.json["nodes"][0];
  const nlohmann::json& extras = node["extras"];
  EXPECT_EQ(node["translation"], nlohmann::json({10, 3, -20}));
  EXPECT_EQ(extras["volume"], "trigger");
  EXPECT_EQ(extras["properties"], nlohmann::json({{"density", 0.5}, {"event", "a \"b\", c"}}));
  const auto vertex = [&](std::size_t corner) {
    const std::size_t first = 3 * extras["triangles"][corner].get<std::size_t>();
    return Vec3{extras["vertices"][first], extras["vertices"][first + 1], extras["vertices"][first + 2]};
  };
  double room = 0;
  for (std::size_t corner = 0; corner < extras["triangles"].size(); corner += 3) {
    room += dot(vertex(corner), cross(vertex(corner + 1), vertex(corner + 2))) / 6;
  }
  EXPECT_NEAR(room, 48, 1e-9);
}

TEST(OutputVolume, RefusesWhatWouldHoldNothing) {
  const auto error_with = [](const std::string& settings) {
    return TestWorld("[nodes]\nv = { type = 'output_volume', of = '@m', " + settings +
                     " }\nm.type = 'noise'\nm.wavelength = 9")
        .error();
  };
  EXPECT_THAT(error_with("kind = ''"), HasSubstr(R"(world.toml:9: node "v": "kind" is empty)"));
  EXPECT_THAT(error_with("kind = 'fog', height = [2, 2]"), HasSubstr("leaves no room"));
  EXPECT_THAT(error_with("kind = 'fog', properties = { id = 1 }"), HasSubstr("cannot be the name"));
  EXPECT_THAT(error_with("kind = 'fog', area = [0, 0, 1e7, 1e7]"), HasSubstr("too many samples"));
}

TEST(GlbExtras, HoldCollidersAndSurfaceTags) {
  TestWorld world(R"(post = { primitive = "cylinder", size = [1, 1, 4], collider = "capsule", surface_tag = "wood" }
crate = { primitive = "box", size = [1, 2, 3], collider = "box" }
[nodes]
seeds = { type = "scatter", density = 0.01 }
things = { type = "spawn", points = "@seeds", assets = { oak = 1, post = 1, crate = 1 } })");
  export_world(world.world(), world.world().whole(), {"glb"}, world.folder());
  const GlbContents glb(read_file(world.folder() / "world.glb"));
  nlohmann::json colliders;
  for (const nlohmann::json& mesh : glb.json["meshes"]) {
    colliders[mesh["name"].get<std::string>()] = mesh["extras"]["collider"];
  }
  EXPECT_EQ(colliders, nlohmann::json::parse(R"({"oak": {"shape": "mesh"},
      "post": {"shape": "capsule", "from": [0, 0.5, 0], "to": [0, 3.5, 0], "radius": 0.5},
      "crate": {"shape": "box", "center": [0, 1.5, 0], "size": [1, 3, 2]}})"));
  for (const nlohmann::json& material : glb.json["materials"]) {
    EXPECT_EQ(material.value("/extras/surface_tag"_json_pointer, ""), material["name"] == "post" ? "wood" : "");
  }
}

}  // namespace
}  // namespace croft::test
