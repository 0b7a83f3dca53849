#include <spng.h>

#include <cstdlib>
#include <vector>

#include "croft/formats/heights/height_file.hpp"
#include "support/reader_probe.hpp"

namespace croft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using PngReader = test::ReaderProbe<read_height_file>;

/// With a gamma chunk, and a palette whose red is 255 - index.
std::string png_of(spng_ihdr header, const std::vector<unsigned char>& rows) {
  spng_ctx* png = spng_ctx_new(SPNG_CTX_ENCODER);
  spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_ihdr(png, &header);
  spng_set_gama(png, 0.45455);
  if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
    spng_plte palette{.n_entries = 1U << header.bit_depth};
    for (unsigned index = 0; index < palette.n_entries; ++index) {
      palette.entries[index].red = 255 - index;
    }
    spng_set_plte(png, &palette);
  }
  EXPECT_EQ(spng_encode_image(png, rows.data(), rows.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE), 0);
  std::size_t size = 0;
  int status = 0;
  void* buffer = spng_get_png_buffer(png, &size, &status);
  std::string bytes(static_cast<char*>(buffer), size);
  std::free(buffer);
  spng_ctx_free(png);
  return bytes;
}

std::string four_heights() { return png_of({2, 2, 16, SPNG_COLOR_TYPE_GRAYSCALE}, {0, 0, 0, 1, 1, 0, 255, 255}); }

TEST_F(PngReader, KeepsAllSixteenBits) {
  const HeightImage image = read(four_heights());
  EXPECT_THAT(image.samples, ElementsAre(0, 1, 256, 65535));
  EXPECT_EQ(image.full_scale, 65535);
  EXPECT_EQ(image.spacing, std::nullopt);
  EXPECT_EQ(image.filled, 0U);
}

TEST_F(PngReader, ReadsTheFirstChannelOfEveryKind) {
  struct Kind {
    std::uint8_t color_type, bits;
    unsigned channels;
  };
  const std::vector<Kind> kinds{{0, 1, 1}, {0, 2, 1},  {0, 4, 1},  {0, 8, 1}, {0, 16, 1},
                                {2, 8, 3}, {2, 16, 3}, {3, 1, 1},  {3, 2, 1}, {3, 4, 1},
                                {3, 8, 1}, {4, 8, 2},  {4, 16, 2}, {6, 8, 4}, {6, 16, 4}};
  for (const auto& [color_type, bits, channels] : kinds) {
    const std::size_t row_bytes = (11 * channels * bits + 7) / 8;
    std::vector<unsigned char> rows(9 * row_bytes);
    std::vector<float> wanted;
    for (unsigned at = 0; at < 11 * 9; ++at) {
      const unsigned value = (at * 7919 + at / 3) % (1U << bits);
      wanted.push_back(color_type == 3 ? 255 - value : value);
      for (unsigned bit = 0; bit < bits; ++bit) {
        const unsigned place = at % 11 * channels * bits + bit;
        rows[at / 11 * row_bytes + place / 8] |= (value >> (bits - 1 - bit) & 1) << (7 - place % 8);
      }
    }
    for (const std::uint8_t interlaced : {0, 1}) {
      const HeightImage image = read(png_of({11, 9, bits, color_type, 0, 0, interlaced}, rows));
      EXPECT_EQ(image.samples, wanted) << +color_type << " " << +bits << " " << +interlaced;
      EXPECT_EQ(image.width, 11);
      EXPECT_EQ(image.full_scale, color_type == 3 ? 255 : (1 << bits) - 1);
    }
  }
}

TEST_F(PngReader, RefusesEveryTruncationThatLosesAnything) {
  // The last four bytes are the same in every PNG: the checksum of the empty chunk that ends it.
  const std::string content = four_heights().substr(0, four_heights().size() - 4);
  expect_every_truncation_refused(content);
  EXPECT_THAT(read(content).samples, ElementsAre(0, 1, 256, 65535));
}

TEST_F(PngReader, NeverMisreadsADamagedFile) {
  expect_damage_survived(four_heights(), 0x10, [](const HeightImage& image) {
    return image.samples == std::vector<float>{0, 1, 256, 65535};
  });
}

TEST_F(PngReader, SaysWhatAnotherKindOfFileIs) {
  EXPECT_THAT(refusal("\xff\xd8\xff\xe0"),
              HasSubstr("is a JPEG image, not a PNG, a TIFF, an EXR or an ASC; save it as"));
  EXPECT_THAT(refusal("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("git lfs pull"));
  EXPECT_THAT(refusal("Heights\n"), HasSubstr("is not a PNG, a TIFF, an EXR or an ASC"));
}

TEST_F(PngReader, WhatIsCutOutIsNodataButOtherAlphaIsIgnored) {
  const spng_ihdr header{.width = 3, .height = 1, .bit_depth = 8, .color_type = SPNG_COLOR_TYPE_GRAYSCALE_ALPHA};
  EXPECT_THAT(read(png_of(header, {90, 255, 0, 0, 90, 255})).samples, ElementsAre(90, 90, 90));
  EXPECT_THAT(read(png_of(header, {90, 255, 0, 0, 70, 0})).samples, ElementsAre(90, 0, 70));
}

}  // namespace
}  // namespace croft
