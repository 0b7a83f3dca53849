#include <gmock/gmock.h>

#include <cmath>

#include "croft/core/files.hpp"
#include "croft/formats/png_reader.hpp"
#include "croft/formats/png_writer.hpp"
#include "croft/formats/texture_image.hpp"
#include "croft/output/picture/color.hpp"
#include "support/croft_process.hpp"
#include "support/glb_contents.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

// Two cells, far from the origin. The ground is level at its west edge, and a cliff at its east edge.
constexpr std::string_view kScarp = R"toml(format = 1
world = { bounds = [1000000, 0, 1000016, 8], cell_size = 8 }
params = { gap = 0, mottle = 0 }
[materials]
grass = { color = [0, 1, 0], mottle = 0 }
rock = { texture = "rock.png", tile = 3, roughness = 0.5, mottle = 0 }
moss = { color = "#363" }
[nodes]
east = { type = "formula", value = "x - 1000000" }
ramp = { type = "formula", value = "@east + 100 * y" }
[nodes.land]
type = "terrain"
height = "@east * @east / 8"
materials = { grass = 1, moss = "$mottle", rock = "@east / 4 - 0.5" }
holes = "@east < $gap and y < 4 + $gap"
)toml";

struct GroundVertex {
  Vec3 place;  ///< In Croft's axes, from the world's corner.
  Vec3 normal, color;
  Vec2 uv;
  std::array<int, 4> weights;
  bool textured;
};

class TerrainExport : public testing::Test {
 protected:
  TerrainExport() {
    write_file(folder / "world.toml", kScarp);
    write_file(folder / "rock.png", encode_png({2, 1, {{200, 100, 0}, {100, 50, 0}}}));
  }

  Ending run(std::vector<std::string> words) const {
    words.insert(words.begin() + 1, ".");
    return CroftProcess(folder.path(), std::move(words)).wait();
  }

  GlbContents glb_with(const std::string& option) const {
    EXPECT_EQ(run({"build", option, "--set=mottle=" + mottle}).errors, "");
    return GlbContents(read_file(folder / "out/world.glb"));
  }

  /// Three for each triangle.
  static std::vector<GroundVertex> corners_in(const GlbContents& glb) {
    std::vector<GroundVertex> corners;
    for (const auto& cell : glb.json["nodes"]) {
      for (const int child : cell.value("children", std::vector<int>())) {
        for (const auto& primitive : glb.json["meshes"][glb.json["nodes"][child]["mesh"].get<int>()]["primitives"]) {
          const auto& attributes = primitive["attributes"];
          const bool textured = attributes.contains("TEXCOORD_0");
          const auto places = glb.values<std::array<float, 3>>(attributes["POSITION"]);
          const auto normals = glb.values<std::array<float, 3>>(attributes["NORMAL"]);
          const auto colors = glb.values<std::array<std::uint16_t, 4>>(attributes["COLOR_0"]);
          const auto weights = glb.values<std::array<std::uint16_t, 4>>(attributes["_MATERIAL_WEIGHTS_0"]);
          const auto uvs = textured ? glb.values<std::array<float, 2>>(attributes["TEXCOORD_0"])
                                    : std::vector<std::array<float, 2>>(places.size());
          for (const int at : glb.values<std::uint16_t>(primitive["indices"])) {
            corners.push_back(
                {{places[at][0] + cell["translation"][0].get<double>() - 1e6, -places[at][2], places[at][1]},
                 {normals[at][0], normals[at][1], normals[at][2]},
                 Vec3{1.0 * colors[at][0], 1.0 * colors[at][1], 1.0 * colors[at][2]} * (1 / 65535.0),
                 {uvs[at][0], uvs[at][1]},
                 {weights[at][0], weights[at][1], weights[at][2], weights[at][3]},
                 textured});
          }
        }
      }
    }
    return corners;
  }

  HeightImage png_of(std::vector<std::string> words) const {
    words.insert(words.begin(), {"inspect", "-o", "part.png"});
    EXPECT_EQ(run(words).errors, "");
    return open_png(read_file(folder / "part.png"), {}).read(Channel::red);
  }

  ScratchFolder folder;
  std::string mottle = "0";
};

TEST_F(TerrainExport, VerticesCarryWeightsAndTexturesTileUnstretched) {
  const GlbContents glb = glb_with("-q");
  const std::vector<GroundVertex> corners = corners_in(glb);
  ASSERT_EQ(corners.size(), 16 * 8 * 6);
  for (const GroundVertex& corner : corners) {
    const auto [x, y, z] = corner.place;
    EXPECT_NEAR(corner.weights[2] / 65535.0, std::clamp(x / 4 - 0.5, 0.0, 1.0), 1e-4);
    EXPECT_EQ(corner.weights[0] + corner.weights[1] + corner.weights[2] + corner.weights[3], 65535);
    EXPECT_TRUE(x == 4 || corner.textured == (x > 4));
    // Past x = 4 the slope is over 45 degrees, and the texture is laid on from the side.
    EXPECT_TRUE(!corner.textured || std::hypot(std::remainder(corner.uv.x - y / 3, 1), corner.uv.y + z / 3) < 1e-5);
  }
  const nlohmann::json& rock = glb.json["nodes"][0]["extras"]["materials"][2];
  EXPECT_EQ(rock["name"], "rock");
  EXPECT_EQ(rock["tile"], 3);
  EXPECT_EQ(glb.json["materials"][rock["material"].get<int>()]["pbrMetallicRoughness"]["roughnessFactor"], 0.5);
  EXPECT_THAT(glb.bytes, HasSubstr(read_file(folder / "rock.png")));
}

TEST_F(TerrainExport, AViewerThatMultipliesTextureAndVertexColourShowsTheBlend) {
  const GlbContents glb = glb_with("-q");
  const nlohmann::json& view = glb.json["bufferViews"][glb.json["images"][0]["bufferView"].get<int>()];
  const Image shown = *decode_texture(glb.bytes.substr(28 + glb.word(12) + view["byteOffset"].get<int>()));
  const std::array rock{to_color({200, 100, 0}), to_color({100, 50, 0})};
  const Color shown_mean = lerp(to_color(shown.pixels[0]), to_color(shown.pixels[1]), 0.5);
  for (const GroundVertex& corner : corners_in(glb)) {
    const double share = std::clamp(corner.place.x / 4 - 0.5, 0.0, 1.0);
    const Color blend = lerp({0, 1, 0}, lerp(rock[0], rock[1], 0.5), share);
    EXPECT_LT(length(corner.color * (corner.textured ? shown_mean : kWhite) - blend), 0.005) << corner.place.x;
    EXPECT_TRUE(share < 1 || length(corner.color * to_color(shown.pixels[1]) - rock[1]) < 0.005);
  }
}

TEST_F(TerrainExport, NoLineShowsWhereCellsMeet) {
  mottle = "0.7";
  std::map<std::tuple<double, double, bool>, GroundVertex> whole;
  for (const GroundVertex& corner : corners_in(glb_with("--cell-size=64"))) {
    whole[{corner.place.x, corner.place.y, corner.textured}] = corner;
  }
  for (const GroundVertex& corner : corners_in(glb_with("-q"))) {
    const GroundVertex& same = whole.at({corner.place.x, corner.place.y, corner.textured});
    EXPECT_EQ(std::tie(corner.place, corner.normal, corner.color, corner.weights),
              std::tie(same.place, same.normal, same.color, same.weights));
    EXPECT_NEAR(corner.normal.x / corner.normal.y, -corner.place.x / 4, 1e-5);
  }
}

TEST_F(TerrainExport, HolesLeaveTrianglesOut) {
  const std::vector<GroundVertex> corners = corners_in(glb_with("--set=gap=2"));
  EXPECT_EQ(corners.size(), (16 * 8 - 2 * 6) * 6);
  EXPECT_TRUE(
      std::ranges::none_of(corners, [](const auto& corner) { return corner.place.x < 2 && corner.place.y < 6; }));
  EXPECT_EQ(glb_with("--set=gap=8").json["meshes"].size(), 1);
  EXPECT_EQ(run({"verify", "--set=gap=2"}).status, 0);
}

TEST_F(TerrainExport, ARampOverTwoCellsHasOneRangeAndAnIdenticalSharedColumn) {
  const HeightImage west = png_of({"--node=ramp", "--range=-100,900", "--region=1000000,0,1000008,8"});
  const HeightImage east = png_of({"--node=ramp", "--range=-100,900", "--region=1000008,0,1000016,8"});
  ASSERT_EQ(std::tuple(west.width, west.height, west.full_scale), std::tuple(9, 9, 65535));
  for (int row = 0; row < 9; ++row) {
    EXPECT_EQ(west.samples[9 * row + 8], east.samples[9 * row]);
    EXPECT_EQ(east.samples[9 * row + 1], std::round((9 + 100 * (8 - row) + 100) * 65.535));
  }
}

TEST_F(TerrainExport, WeightsAreWrittenAsAPngAndMistakesAreTold) {
  EXPECT_EQ(png_of({"--node=land", "--material=rock"}).samples[3], 16384);
  EXPECT_THAT(run({"inspect", "--node=land", "--material=rok"}).errors, HasSubstr(R"(mean "rock")"));
  EXPECT_THAT(run({"inspect", "--node=ramp", "-o", "a.png"}).errors, HasSubstr("--range=0,400"));
  EXPECT_THAT(run({"inspect", "--node=ramp", "-o", "a.png", "--range=1,1"}).errors, HasSubstr("LOW must be less"));
  EXPECT_THAT(run({"inspect", "--node=ramp", "-o", "a.png", "--range=0,1"}).errors, HasSubstr("from 0 to 816"));
}

}  // namespace
}  // namespace croft::test
