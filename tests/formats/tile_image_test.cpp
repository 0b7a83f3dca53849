#include "croft/formats/tile_image.hpp"

#include <gmock/gmock.h>
#include <spng.h>
#include <tinyexr.h>

#include <cmath>

#include "croft/core/hash.hpp"
#include "croft/formats/exr_reader.hpp"
#include "croft/formats/heights/height_file.hpp"
#include "croft/formats/mask_file.hpp"
#include "support/project_paths.hpp"
#include "support/reader_probe.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

TileImage read_mask_tile(const std::filesystem::path& path) {
  return decode_tile(read_file(path), Holds::mask, {path.string()});
}
TileImage read_sculpted_tile(const std::filesystem::path& path) {
  return decode_tile(read_file(path), Holds::offsets, {path.string()});
}
using PaintedTile = ReaderProbe<read_mask_tile>;
using SculptedTile = ReaderProbe<read_sculpted_tile>;

constexpr std::size_t kNorthWest = kBrushTileSize - kBrushTileSide;

// As another program would save it. Every row is `row`, repeated.
std::string resaved_png(int color_type, int depth, const std::vector<std::uint8_t>& row, std::uint32_t side = 128) {
  spng_ctx* png = spng_ctx_new(SPNG_CTX_ENCODER);
  spng_ihdr header{side, side, static_cast<std::uint8_t>(depth), static_cast<std::uint8_t>(color_type)};
  spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_ihdr(png, &header);
  if (color_type == SPNG_COLOR_TYPE_INDEXED) {
    spng_plte palette{2, {{9, 9, 9}, {7, 7, 7}}};
    spng_trns alpha{.n_type3_entries = 2, .type3_alpha = {0, 204}};
    spng_set_plte(png, &palette);
    spng_set_trns(png, &alpha);
  }
  const int channels = std::array{1, 0, 3, 1, 2, 0, 4}[color_type];
  std::vector<std::uint8_t> pixels(side * side * channels * depth / 8);
  std::ranges::generate(pixels, [&, at = 0]() mutable { return row[at++ % row.size()]; });
  EXPECT_EQ(spng_encode_image(png, pixels.data(), pixels.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE), 0);
  std::size_t size = 0;
  int status = 0;
  char* bytes = static_cast<char*>(spng_get_png_buffer(png, &size, &status));
  const std::string file(bytes, size);
  std::free(bytes);
  spng_ctx_free(png);
  return file;
}

std::string exr_bytes(const EXRImage& image, const EXRHeader& header) {
  unsigned char* bytes = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&image, &header, &bytes, nullptr);
  const std::string file(reinterpret_cast<char*>(bytes), size);
  std::free(bytes);
  return file;
}

// The last channel holds column - row + `first`, and the others 0.
std::string resaved_exr(std::string_view names, int type, int compression, int side = 128, float first = 0) {
  std::vector<float> zeros(side * side);
  std::vector<float> ramp;
  for (int pixel = 0; pixel < side * side; ++pixel) {
    const int row = pixel / side;
    ramp.push_back(first + static_cast<float>(pixel % side - row));
  }
  std::vector<EXRChannelInfo> channels;
  std::vector<unsigned char*> planes;
  for (const char name : names) {
    channels.push_back({{name}});
    planes.push_back(reinterpret_cast<unsigned char*>(name == names.back() ? ramp.data() : zeros.data()));
  }
  std::vector<int> given(names.size(), TINYEXR_PIXELTYPE_FLOAT);
  std::vector<int> stored(names.size(), type);
  const int count = static_cast<int>(names.size());
  const EXRImage image{.images = planes.data(), .width = side, .height = side, .num_channels = count};
  const EXRHeader header{.channels = channels.data(),
                         .pixel_types = given.data(),
                         .num_channels = count,
                         .compression_type = compression,
                         .requested_pixel_types = stored.data()};
  return exr_bytes(image, header);
}

// Three by three whole numbers, in tiles of two by two. The tens are the tile's number.
std::string tiled_exr() {
  std::array<std::array<std::uint32_t, 4>, 4> numbers{{{0, 1, 2, 3}, {10, 0, 12}, {20, 21}, {30}}};
  std::array<unsigned char*, 4> planes{};
  std::array<EXRTile, 4> tiles{};
  for (int index = 0; index < 4; ++index) {
    planes[index] = reinterpret_cast<unsigned char*>(numbers[index].data());
    tiles[index] = {index % 2, index / 2, 0, 0, 2 - index % 2, 2 - index / 2, &planes[index]};
  }
  EXRChannelInfo channel{"Y", TINYEXR_PIXELTYPE_UINT};
  return exr_bytes({.tiles = tiles.data(), .width = 3, .height = 3, .num_channels = 1, .num_tiles = 4},
                   {.data_window = {0, 0, 2, 2},
                    .tiled = 1,
                    .tile_size_x = 2,
                    .tile_size_y = 2,
                    .channels = &channel,
                    .pixel_types = &channel.pixel_type,
                    .num_channels = 1,
                    .requested_pixel_types = &channel.pixel_type});
}

TEST(ExrMask, ChannelsAreFoundByName) {
  const std::string file = resaved_exr("ABGR", TINYEXR_PIXELTYPE_FLOAT, TINYEXR_COMPRESSIONTYPE_NONE, 2, 1);
  const auto first = [&](std::optional<Channel> channel) {
    return decode_mask_file(file, "file", PictureContent::mask, channel).samples[0];
  };
  EXPECT_EQ(first(Channel::red), 1);
  EXPECT_EQ(first(Channel::green), 0);
  EXPECT_EQ(first(Channel::alpha), 0);
  EXPECT_FLOAT_EQ(first({}), 0.2126);
}

TEST(TileImage, ComesBackBitForBit) {
  for (const Holds holds : {Holds::mask, Holds::ids, Holds::offsets}) {
    Marks marks(kBrushTileSize, 0);
    for (std::size_t at = 0; at < kBrushTileSize / 2; ++at) {
      marks[at] = holds == Holds::mask  ? Coat::of(static_cast<Mark>(mix(at))).mark()
                  : holds == Holds::ids ? Coat::of_id(static_cast<int>(at % 256)).mark()
                                        : offset_mark(static_cast<float>(unit_fraction(mix(at)) * 200 - 100));
    }
    const std::string bytes = encode_tile(marks, holds, "a\nlabel");
    const TileImage back = decode_tile(bytes, holds, {});
    EXPECT_TRUE(std::ranges::equal(back.marks, marks));
    EXPECT_EQ(back.label, "a\nlabel");
    EXPECT_FALSE(back.lacks_alpha);
    EXPECT_TRUE(encode_tile(back.marks, holds, back.label) == bytes);
  }
}

// The playground's tiles are frozen samples of format 1: never write them again.
TEST(TileImage, FilesOfTheFirstFormatStillOpen) {
  const std::filesystem::path playground = source_folder() / "tests/nodes/playground";
  const TileImage painted = read_mask_tile(playground / "paint/woods/0_-1.png");
  EXPECT_EQ(painted.label, "format = 1\nholds = \"mask\"\nspacing = 1.5\n");
  EXPECT_EQ(painted.marks[kNorthWest], (Coat{Coat::kFull, Coat::kFull}.mark()));
  EXPECT_EQ(painted.marks[0], 0);
  const TileImage sculpted = read_sculpted_tile(playground / "sculpt/banks/0_-1.exr");
  EXPECT_EQ(sculpted.label, "format = 1\nholds = \"offsets\"\nspacing = 1\n");
  EXPECT_EQ(sculpted.marks[kNorthWest], offset_mark(3));
  EXPECT_EQ(sculpted.marks[0], 0);
}

TEST_F(PaintedTile, IsReadInAnyDepthAndColorType) {
  const Mark faint = Coat{7 * 257, 204 * 257}.mark();
  for (const std::string& bytes : {resaved_png(SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, 8, {7, 204, 9, 0}),
                                   resaved_png(SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 8, {7, 7, 7, 204, 9, 9, 9, 0}),
                                   resaved_png(SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, 16, {7, 7, 204, 204, 9, 9, 0, 0}),
                                   resaved_png(SPNG_COLOR_TYPE_INDEXED, 1, {0xaa})}) {
    const TileImage tile = read(bytes);
    EXPECT_EQ(tile.marks[0], faint);
    EXPECT_EQ(tile.marks[1], 0);
    EXPECT_FALSE(tile.lacks_alpha);
    EXPECT_EQ(Overlay::of(decode_tile(bytes, Holds::ids, {}).marks[0], Holds::ids).over(3), 7);
  }
  for (const std::string& bytes :
       {resaved_png(SPNG_COLOR_TYPE_TRUECOLOR, 8, {255, 255, 255, 0, 0, 0}), resaved_png(0, 1, {0xaa})}) {
    const TileImage tile = read(bytes);
    EXPECT_EQ(Overlay::of(tile.marks[0], Holds::mask).over(0.5), 1);
    EXPECT_EQ(Overlay::of(tile.marks[1], Holds::mask).over(0.5), 0);
    EXPECT_TRUE(tile.lacks_alpha);
  }
}

TEST_F(PaintedTile, IsRefusedIfScaledOrDamaged) {
  EXPECT_THAT(refusal(resaved_png(0, 8, {1}, 64)), HasSubstr("is 64 by 64 pixels, and a tile is 128 by 128"));
  EXPECT_THAT(refusal("\xff\xd8\xff\xe0"), HasSubstr("is a JPEG image, not a PNG"));
  const std::string bytes = encode_tile(Marks(kBrushTileSize, Coat::of_id(3).mark()), Holds::ids, "label");
  expect_every_truncation_refused(bytes.substr(0, bytes.size() - 4));
  expect_damage_survived(bytes, 0x10, [](const TileImage& tile) { return Coat::of(tile.marks[99]).id() == 3; });
}

TEST_F(SculptedTile, IsReadInAnyDepthAndLosslessCompression) {
  for (int compression = 0; compression <= TINYEXR_COMPRESSIONTYPE_PIZ; ++compression) {
    for (const std::string& bytes : {resaved_exr("ABGR", TINYEXR_PIXELTYPE_HALF, compression),
                                     resaved_exr("Z", TINYEXR_PIXELTYPE_FLOAT, compression)}) {
      const TileImage tile = read(bytes);
      EXPECT_EQ(tile.marks[kNorthWest + 5], offset_mark(5)) << compression;
      EXPECT_EQ(tile.marks[0], offset_mark(-127)) << compression;
    }
  }
}

TEST_F(SculptedTile, IsRefusedIfScaledOrDamaged) {
  EXPECT_THAT(refusal(resaved_exr("Y", 2, 1, 64)), HasSubstr("is 64 by 64 pixels"));
  EXPECT_THAT(refusal(resaved_exr("UV", 2, 1)), HasSubstr("none is named Y or R"));
  EXPECT_THAT(refusal(resaved_exr("Y", 2, 1, 128, std::nanf(""))), HasSubstr("has nan at pixel (0, 0)"));
}

std::vector<float> heights_in(std::string_view bytes) { return decode_height_file(bytes, "in.exr").samples; }

TEST(ExrHeightmap, HasItsFirstRowNorthHoweverItIsStored) {
  std::vector<float> ramp;
  for (int row = 0; row < 6; ++row) {
    for (int column = 0; column < 6; ++column) {
      ramp.push_back(900.5F + static_cast<float>(column - row));
    }
  }
  std::string bytes = resaved_exr("Y", TINYEXR_PIXELTYPE_FLOAT, TINYEXR_COMPRESSIONTYPE_ZIPS, 6, 900.5);
  EXPECT_EQ(heights_in(bytes), ramp);
  bytes[exr_attribute(bytes, "lineOrder").data() - bytes.data()] = 1;
  EXPECT_EQ(heights_in(bytes), ramp);

  const HeightImage whole = decode_height_file(tiled_exr(), "in.exr");
  EXPECT_THAT(whole.samples, testing::ElementsAre(0, 1, 10, 2, 3, 12, 20, 21, 30));
  EXPECT_EQ(whole.full_scale, 0xffffffff);
}

TEST(ExrHeightmap, IsRefusedIfCutOffAndSurvivesDamage) {
  std::vector<std::string> files{tiled_exr()};
  for (int compression = 0; compression <= TINYEXR_COMPRESSIONTYPE_PIZ; ++compression) {
    files.push_back(
        resaved_exr("Y", TINYEXR_PIXELTYPE_FLOAT, compression, compression == TINYEXR_COMPRESSIONTYPE_PIZ ? 24 : 8));
  }
  for (const std::string& bytes : files) {
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      EXPECT_THAT(error_text([&] { heights_in(bytes.substr(0, at)); }), testing::StartsWith("in.exr: is "));
      for (const char flip : {'\x01', '\x80'}) {
        std::string damaged = bytes;
        damaged[at] ^= flip;
        error_text([&] { EXPECT_THAT(heights_in(damaged), testing::Each(testing::Not(testing::IsNan()))); });
      }
    }
  }
}

}  // namespace
}  // namespace croft::test
