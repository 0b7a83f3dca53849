#include <tiffio.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <vector>

#include "croft/formats/heights/height_file.hpp"
#include "support/reader_probe.hpp"

namespace croft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct TiffLayout {
  const char* mode = "w";
  int width = 2, height = 2, channels = 1, bits = 0, format = 0;
  int compression = COMPRESSION_NONE, orientation = ORIENTATION_TOPLEFT;
  bool tiled = false, planar = false;
  std::map<std::uint32_t, std::vector<double>> doubles;
  std::vector<std::uint16_t> keys;
  std::string nodata;
  /// A byte for each row, of an internal mask.
  std::vector<unsigned char> mask;
};

void add_geo_tags(TIFF* tiff, const TiffLayout& layout) {
  const auto declare = [&](std::uint32_t tag, TIFFDataType type) {
    const TIFFFieldInfo field{tag, -1, -1, type, FIELD_CUSTOM, 1, type != TIFF_ASCII, const_cast<char*>("geo")};
    TIFFMergeFieldInfo(tiff, &field, 1);
  };
  for (const auto& [tag, values] : layout.doubles) {
    declare(tag, TIFF_DOUBLE);
    TIFFSetField(tiff, tag, static_cast<int>(values.size()), values.data());
  }
  std::vector<std::uint16_t> keys{1, 1, 0, static_cast<std::uint16_t>(layout.keys.size() / 2)};
  for (std::size_t at = 0; at < layout.keys.size(); at += 2) {
    keys.insert(keys.end(), {layout.keys[at], 0, 1, layout.keys[at + 1]});
  }
  declare(34735, TIFF_SHORT);
  TIFFSetField(tiff, 34735, static_cast<int>(keys.size()), keys.data());
  if (!layout.nodata.empty()) {
    declare(42113, TIFF_ASCII);
    TIFFSetField(tiff, 42113, layout.nodata.c_str());
  }
}

/// The other channels hold 0.
template <class T>
std::string tiff_of(const std::vector<T>& samples, const TiffLayout& layout = {}) {
  const test::ScratchFolder folder;
  TIFF* tiff = TIFFOpen((folder / "made.tif").c_str(), layout.mode);
  const int format = std::is_floating_point_v<T> ? 3 : 1 + std::is_signed_v<T>;
  const int block_width = layout.tiled ? 16 : layout.width, block_height = 16;
  std::map<std::uint32_t, int> tags{{TIFFTAG_IMAGEWIDTH, layout.width},
                                    {TIFFTAG_IMAGELENGTH, layout.height},
                                    {TIFFTAG_BITSPERSAMPLE, layout.bits != 0 ? layout.bits : 8 * sizeof(T)},
                                    {TIFFTAG_SAMPLEFORMAT, layout.format != 0 ? layout.format : format},
                                    {TIFFTAG_SAMPLESPERPIXEL, layout.channels},
                                    {TIFFTAG_PHOTOMETRIC, layout.channels == 3 ? 2 : 1},
                                    {TIFFTAG_PLANARCONFIG, layout.planar ? 2 : 1},
                                    {TIFFTAG_COMPRESSION, layout.compression},
                                    {TIFFTAG_ORIENTATION, layout.orientation},
                                    {layout.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, block_height}};
  if (layout.tiled) {
    tags[TIFFTAG_TILEWIDTH] = block_width;
  }
  for (const auto& [tag, value] : tags) {
    TIFFSetField(tiff, tag, value);
  }
  add_geo_tags(tiff, layout);
  const int step = layout.planar ? 1 : layout.channels;
  std::uint32_t block = 0;
  for (int plane = 0; plane < layout.channels / step; ++plane) {
    for (int top = 0; top < layout.height; top += block_height) {
      for (int left = 0; left < layout.width; left += block_width) {
        const int rows = std::min(block_height, layout.height - top);
        std::vector<T> pixels(block_width * (layout.tiled ? block_height : rows) * step);
        for (int j = 0; plane == 0 && j < rows; ++j) {
          for (int i = 0; i < std::min(block_width, layout.width - left); ++i) {
            pixels[(j * block_width + i) * step] = samples[(top + j) * layout.width + left + i];
          }
        }
        (layout.tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff, block++, pixels.data(),
                                                                      pixels.size() * sizeof(T));
      }
    }
  }
  if (std::vector<unsigned char> mask = layout.mask; !mask.empty()) {
    TIFFWriteDirectory(tiff);
    tags.insert({TIFFTAG_SUBFILETYPE, FILETYPE_MASK});
    tags[TIFFTAG_BITSPERSAMPLE] = tags[TIFFTAG_SAMPLEFORMAT] = 1;
    tags[TIFFTAG_PHOTOMETRIC] = PHOTOMETRIC_MASK;
    std::ranges::for_each(tags, [&](const auto& tag) { TIFFSetField(tiff, tag.first, tag.second); });
    TIFFWriteEncodedStrip(tiff, 0, mask.data(), layout.height);
  }
  TIFFClose(tiff);
  return read_file(folder / "made.tif");
}

class TiffReader : public test::ReaderProbe<read_height_file> {
 protected:
  template <class T>
  void expect_type_read(T low, T high, double full_scale) {
    for (const char* mode : {"wl", "wb"}) {
      const HeightImage image = read(tiff_of<T>({low, 0, 1, high}, {.mode = mode}));
      EXPECT_THAT(image.samples, ElementsAre(static_cast<float>(low), 0, 1, static_cast<float>(high)));
      EXPECT_EQ(image.full_scale, full_scale);
    }
  }

  HeightImage placed(const TiffLayout& layout) { return read(tiff_of<float>({1, 2, 3, 4}, layout)); }

  std::string survey = tiff_of<std::int16_t>({1, 2, 3, 4}, {.doubles = {{33550, {30, 20, 0}}}, .nodata = "-9999"});
};

TEST_F(TiffReader, ReadsEveryTypeInEitherByteOrder) {
  expect_type_read<std::uint8_t>(7, 255, 255);
  expect_type_read<std::int8_t>(-128, 127, 127);
  expect_type_read<std::uint16_t>(256, 65535, 65535);
  expect_type_read<std::int16_t>(-400, 8848, 32767);
  expect_type_read<std::uint32_t>(70000, 4'000'000'000, 4294967295.0);
  expect_type_read<std::int32_t>(-70000, 70000, 2147483647);
  expect_type_read<std::uint64_t>(5, 1ULL << 63, 0x1p64);
  expect_type_read<std::int64_t>(-5, 1LL << 40, 0x1p63);
  expect_type_read<float>(-0.25F, 1e6F, 1);
  expect_type_read<double>(-0.1, 1e9, 1);
}

TEST_F(TiffReader, ReadsNarrowFloatsAndPackedBits) {
  EXPECT_THAT(read(tiff_of<std::uint16_t>({0x3c00, 0xc100, 0x7bff, 1}, {.format = 3})).samples,
              ElementsAre(1, -2.5, 65504, 0x1p-24));
  EXPECT_THAT(read(tiff_of<std::uint8_t>({0x12, 0xf0, 0, 0}, {.bits = 4})).samples, ElementsAre(1, 2, 15, 0));
  EXPECT_EQ(read(tiff_of<std::uint32_t>({0xc04000}, {.width = 1, .height = 1, .bits = 24, .format = 3})).samples[0],
            -2.5);
  EXPECT_THAT(refusal(tiff_of<std::uint32_t>({1}, {.width = 1, .height = 1, .bits = 24})), HasSubstr("24-bit"));
}

TEST_F(TiffReader, ReadsEveryLayout) {
  std::vector<float> samples(37 * 21);
  std::ranges::generate(samples, [next = 0.0F]() mutable { return next += 0.25F; });
  for (const int compression : {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_PACKBITS}) {
    for (int choice = 0; choice < 16; ++choice) {
      const TiffLayout layout{.mode = (choice & 1) != 0 ? "w8b" : "w",
                              .width = 37,
                              .height = 21,
                              .channels = (choice & 2) != 0 ? 3 : 1,
                              .compression = compression,
                              .tiled = (choice & 4) != 0,
                              .planar = (choice & 8) != 0};
      EXPECT_EQ(read(tiff_of(samples, layout)).samples, samples) << compression << " " << choice;
    }
  }
}

TEST_F(TiffReader, FillsNodata) {
  const std::vector<std::pair<float, std::string>> marks{{-9999, "-9999"},
                                                         {-9999.9F, " -9999,9"},
                                                         {NAN, "nan"},
                                                         {INFINITY, ""},
                                                         {std::numeric_limits<float>::lowest(), "-3.40282e+38"}};
  for (const auto& [mark, text] : marks) {
    const HeightImage image = read(tiff_of<float>({10, mark, 20}, {.width = 3, .height = 1, .nodata = text}));
    EXPECT_NEAR(image.samples[1], 15, 0.01) << text;
    EXPECT_EQ(image.filled, 1U);
  }
  EXPECT_THAT(refusal(tiff_of<float>({7, 7, 7, 7}, {.nodata = "7"})), HasSubstr("nothing but nodata"));
}

TEST_F(TiffReader, GivesSpacingInMetres) {
  EXPECT_EQ(placed({}).spacing, std::nullopt);
  EXPECT_EQ(read(survey).spacing, (Vec2{30, 20}));
  EXPECT_EQ(placed({.doubles = {{33550, {10, 10, 0}}}, .keys = {3076, 9002}}).spacing, (Vec2{3.048, 3.048}));
  // Long Island in survey feet, Arizona in feet and a UTM zone, known by their codes alone.
  for (const auto& [system, metres] :
       std::map<std::uint16_t, double>{{2263, 0.3048006096}, {2223, 0.3048}, {32611, 1}}) {
    EXPECT_NEAR(placed({.doubles = {{33550, {1, 1, 0}}}, .keys = {3072, system}}).spacing->x, metres, 1e-9);
  }

  // At 60 degrees north, a degree is 55.800 km from west to east and 111.412 km from south to north.
  const Vec2 degrees =
      *placed({.doubles = {{33550, {1, 1, 0}}, {33922, {0, 0, 0, 5, 61, 0}}}, .keys = {1024, 2}}).spacing;
  EXPECT_NEAR(degrees.x, 55'800, 1);
  EXPECT_NEAR(degrees.y, 111'412, 1);

  // There, Web Mercator's y is 8,399,738, and it doubles lengths.
  const Vec2 mercator =
      *placed({.doubles = {{33550, {10, 10, 0}}, {33922, {0, 0, 0, 0, 8'399'738, 0}}}, .keys = {3072, 3857}}).spacing;
  EXPECT_NEAR(mercator.x, 5, 0.02);
  EXPECT_NEAR(mercator.y, 5, 0.02);
}

TEST_F(TiffReader, PutsNorthFirst) {
  const HeightImage south_up = placed({.doubles = {{34264, {2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}}}});
  EXPECT_THAT(south_up.samples, ElementsAre(3, 4, 1, 2));
  EXPECT_EQ(south_up.spacing, (Vec2{2, 3}));
  EXPECT_THAT(placed({.orientation = ORIENTATION_TOPRIGHT}).samples, ElementsAre(2, 1, 4, 3));
  EXPECT_THAT(placed({.orientation = ORIENTATION_BOTRIGHT}).samples, ElementsAre(4, 3, 2, 1));
}

TEST_F(TiffReader, AnyWindowEqualsThatPartOfTheWhole) {
  std::vector<float> samples(std::size_t{40} * 35);
  std::iota(samples.begin(), samples.end(), 0.0F);
  for (const bool tiled : {false, true}) {
    for (const int orientation : {ORIENTATION_TOPLEFT, ORIENTATION_BOTRIGHT, ORIENTATION_BOTLEFT}) {
      const std::string bytes =
          tiff_of(samples, {.width = 40, .height = 35, .orientation = orientation, .tiled = tiled});
      const std::vector<float> whole = read(bytes).samples;
      const std::vector<float> part = HeightFile(FileBytes::on_disk(path), path, {}).read({1, 13, 15, 40, 33});
      for (std::size_t at = 0; at < part.size(); ++at) {
        ASSERT_EQ(part[at], whole[(15 + at / 27) * 40 + 13 + at % 27]) << tiled << orientation;
      }
    }
  }
}

TEST_F(TiffReader, PlacesItsFirstSampleAndConvertsFeet) {
  const std::map<std::uint32_t, std::vector<double>> tags{{33550, {10, 20, 0}}, {33922, {0, 0, 0, 500, 900, 0}}};
  EXPECT_EQ(placed({.doubles = tags, .keys = {3072, 32611}}).grid->first, (Vec2{505, 890}));
  const HeightImage at_points = placed({.doubles = tags, .keys = {1025, 2, 4099, 9002}});
  EXPECT_EQ(at_points.grid->first, (Vec2{500, 900}));
  EXPECT_EQ(at_points.samples[0], 0.3048F);
  EXPECT_EQ(placed({.doubles = tags, .keys = {4096, 8228}}).samples[0], 0.3048F);
  EXPECT_EQ(placed({.doubles = tags, .keys = {4096, 5703}}).samples[0], 1);
}

TEST_F(TiffReader, WhatItsMaskHidesIsNodata) {
  EXPECT_THAT(read(tiff_of<float>({7, 0, 7, 7}, {.mask = {0x80, 0xc0}})).samples, ElementsAre(7, 7, 7, 7));
}

TEST_F(TiffReader, RefusesEveryTruncation) { expect_every_truncation_refused(survey); }

TEST_F(TiffReader, SurvivesDamage) {
  const auto sound = [](const HeightImage& image) {
    return image.samples.size() == static_cast<std::size_t>(image.width) * image.height && image.samples.size() < 1000;
  };
  expect_damage_survived(survey, 0x41, sound);
  expect_damage_survived(tiff_of<float>({1, 2, 3, 4}, {.compression = COMPRESSION_LZW, .tiled = true}), 0x41, sound);
}

}  // namespace
}  // namespace croft
