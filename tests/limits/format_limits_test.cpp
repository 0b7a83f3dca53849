#include <fmt/core.h>

#include "croft/formats/byte_stream.hpp"
#include "croft/formats/drawings/drawing.hpp"
#include "croft/formats/packing.hpp"
#include "limits/small_world.hpp"

namespace croft::test::format_limits {
namespace {

using testing::HasSubstr;

std::string refusal_of_file(const std::string& type, const std::string& name, const std::string& bytes) {
  return SmallWorld(fmt::format("[nodes.it]\ntype = '{}'\nfile = '{}'\n", type, name)).with(name, bytes).refusal();
}

// Blocks b0, b1 and so on, each of which inserts the one before in a square of that many copies a side.
std::string dxf_of_blocks(int count, int copies) {
  const auto insert = [&](int index) { return fmt::format("0\nINSERT\n2\nb{0}\n70\n{1}\n71\n{1}\n", index, copies); };
  const auto block = [&](int index) {
    return fmt::format("0\nBLOCK\n2\nb{}\n{}0\nENDBLK\n", index, index > 0 ? insert(index - 1) : "");
  };
  return "0\nSECTION\n2\nBLOCKS\n" + text_of_parts(count, block) + "0\nENDSEC\n0\nSECTION\n2\nENTITIES\n" +
         insert(count - 1) + "0\nENDSEC\n0\nEOF\n";
}

std::string gltf_of_nodes(const std::string& nodes) {
  return R"({"asset":{"version":"2.0"},"nodes":[)" + nodes + "{}]}";
}

// Letters alone, since digits part the words of a name.
std::string word_for(int index) {
  std::string word = std::to_string(index);
  for (char& letter : word) {
    letter = static_cast<char>(letter - '0' + 'a');
  }
  return "w" + word;
}

TEST(FormatLimits, SvgGroupsAndClonesAreBounded) {
  EXPECT_THAT(refusal_of_file("drawing", "a.svg",
                              "<svg>" + text_of_copies(20'000, "<g>") + text_of_copies(20'000, "</g>") + "</svg>"),
              HasSubstr("nested more than 200 deep"));
  const auto twice = [](int index) {
    return fmt::format("<g id='g{0}'><use href='#g{1}'/><use href='#g{1}'/></g>", index + 1, index);
  };
  EXPECT_THAT(
      refusal_of_file("drawing", "a.svg", "<svg><path id='g0' d='M0 0L1 1'/>" + text_of_parts(40, twice) + "</svg>"),
      HasSubstr("a.svg:1: in <svg>, it expands to more than 20000000 vertices"));
}

TEST(FormatLimits, DxfBlocksAreBounded) {
  EXPECT_THAT(refusal_of_file("drawing", "a.dxf", dxf_of_blocks(40, 1)), HasSubstr("more than 32 deep"));
  EXPECT_THAT(refusal_of_file("drawing", "a.dxf", dxf_of_blocks(1, 30'000)), HasSubstr("more than 20000000 vertices"));
  EXPECT_THAT(refusal_of_file("drawing", "a.dxf", dxf_of_blocks(30, 2)), HasSubstr("more than 20000000 vertices"));
}

TEST(FormatLimits, JsonNestsOnlySoDeep) {
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  EXPECT_THAT(refusal_of_file("drawing", "a.geojson", deep),
              HasSubstr("a.geojson:1: its JSON is nested more than 64 deep"));
  EXPECT_THAT(refusal_of_file("assembly", "a.gltf", gltf_of_nodes(R"({"extras":)" + deep + "},")),
              HasSubstr("its JSON is nested more than 100 deep"));
}

TEST(FormatLimits, ALargeGeometryCollectionKeepsItsOrder) {
  constexpr int kCount = 20'000;
  const auto point = [](int index) { return fmt::format(R"({{"type":"Point","coordinates":[{},0]}},)", index); };
  const std::string bare =
      R"({"geometries":[)" + text_of_parts(kCount, point) + R"(null],"type":"GeometryCollection"})";
  const std::string nested = R"({"type":"GeometryCollection","geometries":[)" + bare + "]}";
  for (const std::string& text : {bare, R"({"features":[{"type":"Feature","geometry":)" + nested + "}]}"}) {
    const Drawing drawing = read_drawing(text, {"a.json"});
    ASSERT_EQ(std::ssize(drawing.shapes), kCount);
    for (int index = 0; index < kCount; ++index) {
      ASSERT_EQ(drawing.shapes[index].paths[0][0].at.x, index);
    }
    EXPECT_EQ(drawing.left_out.at("empty geometry"), 1U);
  }
}

TEST(FormatLimits, AnAssemblysTreeAndTagsAreBounded) {
  const auto link = [](int index) { return fmt::format(R"({{"children":[{}]}},)", index + 1); };
  EXPECT_THAT(refusal_of_file("assembly", "a.gltf", gltf_of_nodes(text_of_parts(2000, link))),
              HasSubstr("nested more than 1000 deep"));
  const auto node = [](int index) { return fmt::format(R"({{"name":"{}"}},)", word_for(index)); };
  EXPECT_THAT(refusal_of_file("assembly", "a.gltf", gltf_of_nodes(text_of_parts(20'000, node))),
              HasSubstr("more than 200000000 values"));
  const auto object = [](int index) { return fmt::format("o {}\nf 1 2 3\n", word_for(index)); };
  EXPECT_THAT(refusal_of_file("assembly", "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + text_of_parts(20'000, object)),
              HasSubstr("more than 200000000 values"));
}

TEST(FormatLimits, AnFbxNestsAndUnpacksOnlySoFar) {
  EXPECT_THAT(refusal_of_file("assembly", "a.fbx", text_of_copies(1000, "FBXHeaderExtension: {\n")),
              HasSubstr("nested more than 32 deep"));

  // One record with no name, whose only value is a packed list of bytes.
  constexpr std::uint32_t kStored = 400'000, kValue = 13 + kStored;
  ByteWriter file;
  file.bytes().assign("Kaydara FBX Binary  \0\x1a\0", 23);
  file.put(std::array<std::uint32_t, 4>{7400, 27 + 13 + kValue, 1, kValue});
  file.put(std::array{'\0', 'b'});
  file.put(std::array<std::uint32_t, 3>{1000 * kStored, 1, kStored});
  file.extend(kStored + 13);
  EXPECT_THAT(refusal_of_file("assembly", "a.fbx", file.bytes()), HasSubstr("unpacks to more than 67108864 numbers"));
}

TEST(FormatLimits, ACsvHasOnlySoManyColumnsAndMissingCells) {
  const auto header = [](int count) {
    return "x,y" + text_of_parts(count, [](int index) { return fmt::format(",c{}", index); }) + "\n";
  };
  EXPECT_THAT(refusal_of_file("point_table", "a.csv", header(20'000)),
              HasSubstr("a.csv:1: there are more than 16384 columns"));
  EXPECT_THAT(refusal_of_file("point_table", "a.csv", header(1000) + text_of_copies(100'000, "1,2\n")),
              HasSubstr("the rows leave out more than 10000000 of the header's cells"));
}

TEST(FormatLimits, AJpegCannotDeclareMoreThanItCouldHold) {
  using namespace std::string_literals;
  // A frame of 23,000 by 23,000 grey pixels, and then the end.
  EXPECT_THAT(refusal_of_file("image", "a.jpg", "\xff\xd8\xff\xc0\0\x0b\x08\x59\xd8\x59\xd8\x01\x01\x11\0\xff\xd9"s),
              HasSubstr("cut-off or damaged JPEG"));
}

TEST(FormatLimits, APatternOfTilesMayHoldAnyNumberOfStars) {
  const SmallWorld world(fmt::format("[nodes.it]\ntype = 'heightmap'\nfile = '{}q.toml'\n", std::string(300'000, '*')));
  EXPECT_THAT(world.refusal(), HasSubstr("matches no file"));
}

TEST(FormatLimits, PackedWordsOfNoBytesAreFew) {
  ByteWriter writer;
  pack_words<double>(writer, std::array{1.0, 1.0, 1.0});
  ByteReader few(writer.bytes());
  EXPECT_EQ(unpack_words<double>(few, 3)[2], 1);
  ByteReader many(writer.bytes());
  EXPECT_THROW(unpack_words<double>(many, std::size_t{1} << 30), Error);
}

}  // namespace
}  // namespace croft::test::format_limits
