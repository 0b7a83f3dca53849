#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "croft/core/files.hpp"
#include "croft/data/mesh.hpp"
#include "croft/formats/texture_image.hpp"
#include "support/croft_process.hpp"
#include "support/glb_contents.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

// The wall lies across the line x = 20, with its middle to the east of it.
constexpr std::string_view kYard = R"toml(format = 1
world = { bounds = [0, 0, 40, 40], cell_size = 10 }
params = { north = 30, paint = "#f00" }
[nodes]
ground = { type = "formula", value = "1" }
land = { type = "terrain", height = "@ground" }
wall = { type = "box", center = [22, "$north", 2], size = [16, 4, 4], color = "$paint" }
shed = { type = "box", center = [5.123456789012, 5, 1], size = 2 }
built = { type = "output_mesh", meshes = ["@wall", "@shed"] }
lane = { type = "curve", through = [[4, 12], [34, 12], [34, 22]], width = 4, attributes = { kind = "mud" } }
)toml";

class ShapeCommand : public testing::Test {
 protected:
  using Words = std::vector<std::string>;

  ShapeCommand() { write_file(folder / "world.toml", kYard); }

  Ending run(Words words) const {
    words.insert(words.begin() + 1, ".");
    const Ending ending = CroftProcess(folder.path(), std::move(words)).wait();
    EXPECT_EQ(ending.status, 0) << ending.errors;
    return ending;
  }

  // In the file's own axes.
  std::vector<Triangle> obj_faces() const {
    std::istringstream text(read_file(folder / "out/meshes.obj"));
    std::vector<Vec3> places;
    std::vector<Triangle> faces;
    for (std::string word; text >> word;) {
      if (word == "v") {
        Vec3& place = places.emplace_back();
        text >> place.x >> place.y >> place.z;
      } else if (word == "f") {
        for (Vec3& corner : faces.emplace_back()) {
          text >> word;
          corner = places.at(std::stoul(word) - 1);
        }
      }
    }
    return faces;
  }

  // Of the nodes whose names start so, in the file's own axes.
  std::vector<Triangle> glb_faces(std::string_view name) const {
    const GlbContents glb(read_file(folder / "out/world.glb"));
    std::vector<Triangle> faces;
    for (const nlohmann::json& cell : glb.json["nodes"]) {
      const auto origin = cell.value("translation", std::array<double, 3>{});
      for (const int child : cell.value("children", std::vector<int>())) {
        const nlohmann::json& node = glb.json["nodes"][child];
        if (!node["name"].get<std::string>().starts_with(name)) {
          continue;
        }
        const nlohmann::json& part = glb.json["meshes"][node["mesh"].get<int>()]["primitives"][0];
        const auto places = glb.values<std::array<float, 3>>(part["attributes"]["POSITION"]);
        std::vector<std::uint32_t> corners = glb.values<std::uint32_t>(part["indices"]);
        if (glb.json["accessors"][part["indices"].get<int>()]["componentType"] == 5123) {
          const auto narrow = glb.values<std::uint16_t>(part["indices"]);
          corners.assign(narrow.begin(), narrow.end());
        }
        const auto place = [&](std::size_t at) {
          return to_vec3(places.at(corners.at(at))) + Vec3{origin[0], origin[1], origin[2]};
        };
        for (std::size_t first = 0; first < corners.size(); first += 3) {
          faces.push_back({place(first), place(first + 1), place(first + 2)});
        }
      }
    }
    return faces;
  }

  Image map_of(Words words) const {
    words.insert(words.begin(), {"render", "--view=map", "--width=80", "--samples=1", "--sun=0,85"});
    run(std::move(words));
    return decode_texture(read_file(folder / "out/render.png")).value();
  }

  ScratchFolder folder;
};

void expect_the_yard(const std::vector<Triangle>& faces, double tolerance) {
  ASSERT_EQ(faces.size(), 24U);
  Box box = bounds_of(faces[0]);
  double volume = 0;
  for (const auto& [a, b, c] : faces) {
    std::ranges::for_each(std::array{a, b, c}, [&](Vec3 corner) { box.include(corner); });
    volume += dot(a, cross(b, c)) / 6;
  }
  EXPECT_NEAR(volume, 256 + 8, 1e-4);
  EXPECT_LE(length(box.min - Vec3{5.123456789012 - 1, 0, -32}), tolerance);
  EXPECT_LE(length(box.max - Vec3{30, 4, -4}), tolerance);
}

// The wall is red and a ribbon orange, on green grass.
bool is_painted_at(const Image& map, int east, int north) {
  const auto pixel = map.at(2 * east, 2 * (40 - north));
  return pixel.red > 1.2 * pixel.green;
}

TEST_F(ShapeCommand, ObjAndGlbHoldTheMeshesWithYUpAndFacingOutwards) {
  run({"build", "--format=glb,obj"});
  expect_the_yard(obj_faces(), 0);
  expect_the_yard(glb_faces("built_"), 1e-6);
  const GlbContents glb(read_file(folder / "out/world.glb"));
  EXPECT_TRUE(std::ranges::any_of(glb.json["materials"], [](const nlohmann::json& material) {
    return material["pbrMetallicRoughness"].value("baseColorFactor", std::vector<double>()) ==
           std::vector{1.0, 0.0, 0.0, 1.0};
  }));
}

TEST_F(ShapeCommand, AMeshBelongsWholeToTheRegionThatHoldsItsMiddle) {
  run({"build", "--format=obj"});
  const std::vector<Triangle> whole = obj_faces();
  EXPECT_THAT(run({"build", "--format=obj", "--region=0,0,22,40"}).errors, HasSubstr("its middle, at 22.0, 30.0"));
  std::vector<Triangle> parts = obj_faces();
  EXPECT_EQ(parts.size(), 12U);
  EXPECT_EQ(run({"build", "--format=obj,glb", "--region=22,0,40,40"}).errors, "");
  std::ranges::copy(obj_faces(), std::back_inserter(parts));
  EXPECT_TRUE(std::ranges::is_permutation(parts, whole));
  EXPECT_EQ(glb_faces("built_").size(), 12U);
  run({"build", "--format=obj", "--region=30,0,40,10"});
  EXPECT_EQ(read_file(folder / "out/meshes.obj"), "");
}

TEST_F(ShapeCommand, TheDigestFollowsTheMeshesAlone) {
  const auto summary = [&](Words words) {
    words.insert(words.begin(), {"build", "--json"});
    return nlohmann::json::parse(run(std::move(words)).output);
  };
  const nlohmann::json plain = summary({"--format=none"});
  EXPECT_EQ(plain["mesh_faces"], 24);
  EXPECT_EQ(summary({"--format=obj,glb", "--cell-size=7", "--threads=3"})["digest"], plain["digest"]);
  EXPECT_NE(summary({"--format=none", "--set=north=30.000001"})["digest"], plain["digest"]);
  EXPECT_NE(summary({"--format=none", "--set=paint=#0f0"})["digest"], plain["digest"]);
  EXPECT_THAT(run({"verify"}).output, MatchesRegex("(same [^\n]*\n)+"));
}

TEST_F(ShapeCommand, InspectListsEachMeshAndEachVertexOfACurve) {
  EXPECT_THAT(run({"inspect", "--node=wall"}).output,
              StartsWith("wall: 1 mesh, with 12 faces and an area of 288 m²\n"));
  EXPECT_THAT(run({"inspect", "--node=built", "--csv"}).output,
              AllOf(StartsWith("id,item,faces,vertices,area,closed,bounds_min.x,bounds_min.y,bounds_min.z,"
                               "bounds_max.x,bounds_max.y,bounds_max.z\n"),
                    HasSubstr(",12,8,288,1,14,28,0,30,32,4\n"), HasSubstr(",12,8,24,1,")));
  EXPECT_THAT(run({"inspect", "--node=lane"}).output,
              StartsWith("lane: 1 curve, 40 m long, with 3 control points among 3 vertices\n"));
  const auto row = [](const std::string& place) { return "[0-9a-f]{16}," + place + ",[0-9a-f]{16},0,0,1,2,2,0,mud\n"; };
  EXPECT_THAT(run({"inspect", "--node=lane", "--csv"}).output,
              MatchesRegex("id,x,y,z,control_point,path,closed,corner,left_width,right_width,roll,kind\n" +
                           row("4,12,0") + row("34,12,0") + row("34,22,0")));
}

TEST_F(ShapeCommand, RenderDrawsMeshesWhereTheyAreAlsoWhenTheyBelongElsewhere) {
  for (const Words& words : {Words{}, Words{"--node=wall"}}) {
    const Image map = map_of(words);
    EXPECT_TRUE(is_painted_at(map, 15, 29) && is_painted_at(map, 29, 31));
    EXPECT_FALSE(is_painted_at(map, 13, 30) || is_painted_at(map, 22, 33) || is_painted_at(map, 22, 12));
  }
  EXPECT_TRUE(is_painted_at(map_of({"--region=-20,0,20,40"}), 37, 30));
}

TEST_F(ShapeCommand, RenderDrawsACurveAtItsWidthOnTheGroundThatCoversIt) {
  const Image map = map_of({"--node=lane"});
  EXPECT_TRUE(is_painted_at(map, 10, 11) && is_painted_at(map, 10, 13) && is_painted_at(map, 35, 18));
  EXPECT_FALSE(is_painted_at(map, 10, 15) || is_painted_at(map, 31, 18) || is_painted_at(map, 22, 30));
}

}  // namespace
}  // namespace croft::test
