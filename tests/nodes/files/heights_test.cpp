#include <fmt/core.h>
#include <gmock/gmock.h>

#include "croft/algorithms/geo/projection.hpp"
#include "croft/formats/map_systems.hpp"
#include "croft/formats/png_writer.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string heights_node(std::string_view settings) {
  return fmt::format("[nodes.ground]\ntype = \"heightmap\"\n{}\n", settings);
}

/// Rows from the north.
template <class T, class ValueAt>
std::string raw_of(int width, int height, const ValueAt& value_at, bool big_endian = false) {
  std::string bytes(sizeof(T) * width * height, '\0');
  char* to = bytes.data();
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column, to += sizeof(T)) {
      const auto value = static_cast<T>(value_at(column, row));
      std::memcpy(to, &value, sizeof(T));
      if (big_endian) {
        std::reverse(to, to + sizeof(T));
      }
    }
  }
  return bytes;
}

int slope_at(int column, int row) { return 1000 + 37 * column + 101 * row; }

std::string slope_png(int left, int top, int side) {
  std::vector<std::uint16_t> levels;
  levels.reserve(std::size_t{1} * side * side);
  for (int at = 0; at < side * side; ++at) {
    levels.push_back(static_cast<std::uint16_t>(slope_at(left + at % side, top + at / side)));
  }
  return encode_grey_png(levels, side);
}

void expect_slope(TestWorld& world, int width, int height) {
  const Raster ground = world.raster("ground");
  for (int at = 0; at < width * height; ++at) {
    ASSERT_EQ(ground.at(at % width, height - 1 - at / width), slope_at(at % width, at / width)) << at;
  }
}

std::string refusal_of(const std::string& name, std::string_view bytes, std::string_view more = "") {
  TestWorld world(heights_node(fmt::format("file = \"{}\"\n{}", name, more)));
  world.write(name, bytes);
  return world.error();
}

TEST(Heights, ARawFileInEachLayoutGivesTheRightValues) {
  const auto from_south = [](int column, int row) { return slope_at(column, 15 - row); };
  for (const auto& [name, settings, bytes, width] :
       {std::tuple{"a.r16", "", raw_of<std::uint16_t>(16, 16, slope_at), 16},
        {"a.RAW", "byte_order = 'big'", raw_of<std::uint16_t>(16, 16, slope_at, true), 16},
        {"a.r32", "", raw_of<float>(16, 16, slope_at), 16},
        {"a.raw", "first_row = 'south'", raw_of<std::uint16_t>(16, 16, from_south), 16},
        {"a.bin", "columns = 20\nsample = 'int16'", raw_of<std::int16_t>(20, 16, slope_at), 20}}) {
    TestWorld world(heights_node(fmt::format("file = '{}'\n{}", name, settings)));
    world.write(name, bytes);
    expect_slope(world, width, 16);
    EXPECT_EQ(world.warnings(), "") << name;
  }
}

TEST(Heights, ARawLayoutIsNeverGuessedWrongly) {
  const std::string whole = raw_of<std::uint16_t>(16, 16, slope_at);
  EXPECT_THAT(refusal_of("a.r16", whole.substr(1)), AllOf(HasSubstr("511 bytes"), HasSubstr("16 by 16, takes 512")));
  EXPECT_THAT(refusal_of("a.r16", whole, "columns = 15"), HasSubstr("2 more than 17 rows"));
  EXPECT_THAT(refusal_of("a.raw", raw_of<std::uint16_t>(16, 16, slope_at, true)), HasSubstr(R"(byte_order = "big")"));
  EXPECT_THAT(refusal_of("a.r32", raw_of<float>(16, 16, slope_at, true)), HasSubstr(R"(byte_order = "big")"));
}

TEST(Heights, AnAscReadsAsItsProgramsSaveIt) {
  for (const char* text : {"ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1000 1037\n1101 1138\n",
                           "\xef\xbb\xbfNCOLS\t2\r\nNROWS 2\r\nXLLCENTER 5,5\r\nYLLCENTER 0\r\nDX 1\r\nDY 1\r\n1000,0 "
                           "1037 1101 1.138e3"}) {
    TestWorld world(heights_node("file = 'a.asc'"));
    world.write("a.asc", text);
    expect_slope(world, 2, 2);
  }
  const std::string head = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
  EXPECT_THAT(refusal_of("a.asc", head + "1 2\n3 x\n"), HasSubstr("a.asc:7: \"x\" is not a number"));
  EXPECT_THAT(refusal_of("a.asc", head + "1 2\n3"), HasSubstr("ends after 3 of its 2 by 2"));
  EXPECT_THAT(refusal_of("a.asc", "ncols 9e9\nnrows 9e9\ncellsize 1\n1"), HasSubstr("the limit is"));
}

TEST(Heights, NodataIsFilledAndAnUndeclaredMarkIsWarnedOf) {
  const std::string holed =
      raw_of<std::int16_t>(9, 9, [](int column, int row) { return column == 4 && row == 4 ? -9999 : 200; });
  TestWorld undeclared(heights_node("file = 'a.raw'\nsample = 'int16'"));
  undeclared.write("a.raw", holed);
  undeclared.raster("ground");
  EXPECT_THAT(undeclared.warnings(), HasSubstr("add nodata = -9999"));
  TestWorld declared(heights_node("file = 'a.raw'\nsample = 'int16'\nnodata = -9999"));
  declared.write("a.raw", holed);
  EXPECT_EQ(declared.raster("ground").at(4, 4), 200);
  EXPECT_THAT(declared.warnings(), HasSubstr("1 samples with no data"));
}

TEST(Heights, ColoursAreDecodedAndOtherwiseWarnedOf) {
  const std::string png = encode_png({2, 1, {{131, 232, 192}, {131, 233, 0}}});
  for (const auto& [settings, height] : {std::pair{"encoding = 'terrarium'", 1000.75F},
                                         {"encoding = 'terrain-rgb'", 854480.0F},
                                         {"encoding = 'terrain-rgb'\nrgb_scale = [-100, 0.001]", 8544.8F},
                                         {"", 131.0F}}) {
    TestWorld world(heights_node(fmt::format("file = 'a.png'\n{}", settings)));
    world.write("a.png", png);
    EXPECT_EQ(world.raster("ground").at(0, 0), height) << settings;
    EXPECT_EQ(world.warnings().find(R"(encoding = "terrarium")") != std::string::npos, *settings == '\0');
  }
}

TEST(Heights, NumberedTilesJoinWithOrWithoutASharedEdge) {
  for (const auto& [pattern, side] :
       {std::pair{"t/h_x{x}_y{y}.png", 8}, {"t/h_x{x}_y{y}.png", 9}, {"t/h_x{x}_y{-y}.png", 9}}) {
    TestWorld world(heights_node(fmt::format("file = '{}'", pattern)));
    const bool from_south = std::string_view(pattern).find('-') != std::string_view::npos;
    for (int tile = 0; tile < 6; ++tile) {
      world.write(fmt::format("t/h_x{:02}_y{}.png", 9 + tile % 3, from_south ? 1 - tile / 3 : tile / 3),
                  slope_png(8 * (tile % 3), 8 * (tile / 3), side));
    }
    expect_slope(world, side + 16, side + 8);
  }
  TestWorld uneven(heights_node("file = '{x}_{y}.png'"));
  uneven.write("0_0.png", slope_png(0, 0, 8));
  uneven.write("1_0.png", slope_png(0, 0, 6));
  EXPECT_THAT(uneven.error(), HasSubstr("1_0.png: has 6 by 6"));
}

std::string geographic_world(std::string_view origin, std::string_view nodes) {
  return fmt::format(
      "format = 1\n[world]\ngeo_origin = {{ {} }}\nbounds = [-5000, -5000, 5000, 5000]\nspacing = 250\n{}", origin,
      nodes);
}

TEST(Heights, TerrainAndPointsInDifferentSystemsLineUp) {
  // Two squares of a degree, in which the height is a plane in longitude and latitude.
  const auto height_at = [](Vec2 degrees) { return 1000 * (degrees.x + 72) + 2000 * (degrees.y - 44); };
  for (const char* origin : {"longitude = -71, latitude = 44.5", "crs = 'EPSG:32619', x = 341000, y = 4929000"}) {
    TestWorld world("");
    world.write(
        "world.toml",
        geographic_world(
            origin, heights_node("file = '*.hgt'") +
                        "[nodes.well]\ntype = 'point_table'\nfile = 'w.csv'\ncrs = 'EPSG:3857'\nsurface = '@ground'"));
    for (const int east : {0, 1}) {
      world.write(
          fmt::format("N44W0{}.hgt", 72 - east),
          raw_of<std::int16_t>(
              11, 11, [&](int column, int row) { return 1000 * east + 100 * column + 200 * (10 - row); }, true));
    }
    const Vec2 well{-70.98, 44.52}, on_web_map = converted(well, kLongitudeLatitude, epsg_system(3857));
    world.write("w.csv", fmt::format("x,y\n{},{}\n", on_web_map.x, on_web_map.y));
    EXPECT_NEAR(world.points("well").position(0).z, height_at(well), 0.001) << origin;
  }
}

TEST(Heights, WebTilesLieWhereTheirNumbersSay) {
  TestWorld world("");
  world.write("world.toml",
              geographic_world("longitude = 0, latitude = 0", heights_node("file = 'web/{z}/{x}/{y}.png'")));
  for (int tile = 0; tile < 4; ++tile) {
    world.write(fmt::format("web/12/{}/{}.png", 2047 + tile % 2, 2047 + tile / 2),
                slope_png(8 * (tile % 2), 8 * (tile / 2), 8));
  }
  world.write("web/11/0/0.png", slope_png(0, 0, 8));
  const Raster ground = world.raster("ground");
  const Metres pixel = 40'075'016.686 / 4096 / 8;
  EXPECT_NEAR(ground.at(0, 0), 1000 + 7.5 * (37 + 101), 1e-3);
  EXPECT_NEAR(ground.at(8, 0) - ground.at(0, 0), 37 * 2000 / pixel, 1e-3);
  EXPECT_LT(ground.at(0, 8), ground.at(0, 0));
}

TEST(Heights, ALargeRasterIsReadByWindowAndItsPartsEqualTheWhole) {
  // A wide void across the corner where four pages meet, in a plane.
  constexpr int kSide = 4200;
  std::string bytes = raw_of<std::uint16_t>(kSide, 1, [](int column, int /*row*/) { return 100 + column; });
  for (int row = 1; row < kSide; ++row) {
    bytes.append(bytes, 0, std::size_t{2} * kSide);
  }
  for (std::size_t row = 900; row < 1200; ++row) {
    std::fill_n(&bytes[2 * (row * kSide + 900)], 600, '\0');
  }
  const auto opened = [&] {
    auto world = std::make_unique<TestWorld>(heights_node("file = 'a.r16'\nnodata = 0"));
    world->write("a.r16", bytes);
    return world;
  };
  const auto first = opened();
  const Raster whole = first->raster("ground", {850, 2950, 1250, 3350}),
               part = opened()->raster("ground", {1020, 3170, 1030, 3180});
  for (std::int64_t at = 0; at < 100; ++at) {
    EXPECT_EQ(part.at(1020 + at % 10, 3170 + at / 10), whole.at(1020 + at % 10, 3170 + at / 10));
  }
  for (std::int64_t column = 851; column < 1250; ++column) {
    EXPECT_NEAR(whole.at(column, 3150), 100.0 + static_cast<double>(column), 30);
    EXPECT_NEAR(whole.at(column, 3150), whole.at(column - 1, 3150), 15) << "a step at " << column;
  }
  EXPECT_THAT(first->warnings(), HasSubstr("no data"));
}

TEST(Heights, PathsAreFoundAsWindowsWritesThem) {
  for (const char* written : {R"('maps\terrain.png')", R"(".\\maps\\terrain.png")"}) {
    TestWorld world(heights_node(fmt::format("file = {}", written)));
    world.write("maps/terrain.png", slope_png(0, 0, 4));
    expect_slope(world, 4, 4);
  }
  EXPECT_THAT(TestWorld(heights_node(R"(file = "maps\terrain.png")")).error(), HasSubstr("in 'single quotes'"));
  TestWorld shouted(heights_node("file = 'A.PNG'"));
  shouted.write("a.png", slope_png(0, 0, 4));
  EXPECT_THAT(shouted.error(), HasSubstr(R"(letter case matters, so write "a.png")"));
}

TEST(Heights, AWorldFileAndAProjectionBesideAPicturePlaceIt) {
  for (const std::string type : {"heightmap", "image"}) {
    TestWorld world("");
    world.write(
        "world.toml",
        "format = 1\n[world]\nbounds = [0, 0, 9, 9]\ngeo_origin = { crs = 'EPSG:32611', x = 304800, y = 3048000 }\n"
        "[nodes.ground]\nfile = 'a.png'\ntype = '" +
            type + "'\n");
    world.write("a.png", slope_png(0, 0, 16));
    world.write("a.pgw", "10\r\n0\r\n0\r\n-10\r\n1000000\r\n10000100\r\n");
    world.write(
        "a.PRJ",
        R"(PROJCS["WGS_1984_UTM_Zone_11N",GEOGCS["GCS",UNIT["Degree",0.01745]],UNIT["Foot",0.3048]],VERTCS["H",UNIT["Meter",1.0]])");
    EXPECT_NEAR(world.raster("ground").at(6, 0) * (type == "image" ? 65535 : 1), slope_at(0, 10) + 37 * 6 / 3.048, 0.01)
        << type;
    EXPECT_EQ(world.warnings(), "");
  }
}

TEST(Heights, DepthsThatAreReadAsUnsignedGetAWarning) {
  TestWorld world(heights_node("file = 'a.raw'\nheight = [0, 100]"));
  world.write("a.raw", raw_of<std::int16_t>(64, 64, [](int column, int /*row*/) { return 9 * column - 200; }));
  world.raster("ground");
  EXPECT_THAT(world.warnings(), HasSubstr(R"(add sample = "int16")"));
}

}  // namespace
}  // namespace croft::test
