#include "croft/formats/mask_file.hpp"

#include <gmock/gmock.h>
#include <spng.h>
#include <stb/stb_image_write.h>
#include <tiffio.h>

#include <cstdlib>
#include <vector>

#include "croft/core/files.hpp"
#include "support/error_text.hpp"
#include "support/scratch_folder.hpp"

namespace croft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Bytes = std::vector<unsigned char>;
using enum PictureContent;

std::vector<float> values_of(const std::string& file, PictureContent content, std::optional<Channel> channel = {}) {
  return decode_mask_file(file, "file", content, channel).samples;
}

// Of two pixels.
std::string small_png(std::uint8_t color_type, const Bytes& row, spng_plte palette = {}, spng_trns* clear = nullptr) {
  spng_ctx* png = spng_ctx_new(SPNG_CTX_ENCODER);
  spng_ihdr header{2, 1, 8, color_type};
  spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_ihdr(png, &header);
  if (palette.n_entries > 0) {
    spng_set_plte(png, &palette);
  }
  if (clear != nullptr) {
    spng_set_trns(png, clear);
  }
  EXPECT_EQ(spng_encode_image(png, row.data(), row.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE), 0);
  std::size_t size = 0;
  int status = 0;
  void* buffer = spng_get_png_buffer(png, &size, &status);
  std::string bytes(static_cast<char*>(buffer), size);
  std::free(buffer);
  spng_ctx_free(png);
  return bytes;
}

// Of two pixels, one above the other, each in strips of its own.
std::string small_tiff(int model, std::vector<Bytes> strips, std::uint16_t extra = EXTRASAMPLE_UNSPECIFIED) {
  const test::ScratchFolder folder;
  TIFF* tiff = TIFFOpen((folder / "made.tif").c_str(), "w");
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 1);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 2);
  TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 1);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, static_cast<int>(strips.size() * strips[0].size() / 2));
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, strips.size() > 2 ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, model);
  if (extra != EXTRASAMPLE_UNSPECIFIED) {
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &extra);
  }
  if (std::vector<std::uint16_t> reds(256, 0xffff), others(256); model == PHOTOMETRIC_PALETTE) {
    TIFFSetField(tiff, TIFFTAG_COLORMAP, reds.data(), others.data(), others.data());
  }
  for (std::uint32_t strip = 0; strip < strips.size(); ++strip) {
    TIFFWriteEncodedStrip(tiff, strip, strips[strip].data(), std::ssize(strips[strip]));
  }
  TIFFClose(tiff);
  return read_file(folder / "made.tif");
}

TEST(MaskFile, EveryLayoutGivesTheSameChannels) {
  const std::vector<std::string> files{
      small_png(SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, {1, 2, 3, 255, 5, 6, 7, 51}),
      small_tiff(PHOTOMETRIC_RGB, {{1, 2, 3, 255}, {5, 6, 7, 51}}, EXTRASAMPLE_UNASSALPHA),
      small_tiff(PHOTOMETRIC_RGB, {{1}, {5}, {2}, {6}, {3}, {7}, {255}, {51}}, EXTRASAMPLE_UNASSALPHA)};
  for (const std::string& file : files) {
    EXPECT_THAT(values_of(file, mask, Channel::green), ElementsAre(2, 6));
    EXPECT_THAT(values_of(file, ids, Channel::blue), ElementsAre(3, 7));
    EXPECT_THAT(values_of(file, mask, Channel::alpha), ElementsAre(255, 51));
    EXPECT_THAT(values_of(file, colors), ElementsAre(0x010203, 0));
  }
}

TEST(MaskFile, AMaskIsHowThePictureLooksOverBlack) {
  spng_trns white{.gray = 255, .red = 255, .green = 255, .blue = 255};
  spng_trns second{.n_type3_entries = 2, .type3_alpha = {255, 51}};
  const std::vector<std::string> files{
      small_png(SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, {255, 255, 255, 51}),
      small_png(SPNG_COLOR_TYPE_INDEXED, {0, 1}, {2, {{255, 255, 255}, {255, 255, 255}}}, &second),
      small_tiff(PHOTOMETRIC_MINISBLACK, {{255, 255}, {255, 51}}, EXTRASAMPLE_UNASSALPHA),
      small_tiff(PHOTOMETRIC_MINISBLACK, {{255, 255}, {51, 51}}, EXTRASAMPLE_ASSOCALPHA),
      small_tiff(PHOTOMETRIC_MINISWHITE, {{0}, {204}})};
  for (const std::string& file : files) {
    EXPECT_THAT(values_of(file, mask), ElementsAre(255, 51));
  }
  EXPECT_THAT(values_of(small_png(SPNG_COLOR_TYPE_GRAYSCALE, {255, 9}, {}, &white), mask), ElementsAre(0, 9));
  EXPECT_THAT(values_of(small_png(SPNG_COLOR_TYPE_TRUECOLOR, {255, 255, 255, 9, 9, 9}, {}, &white), mask),
              ElementsAre(0, 9));
}

TEST(MaskFile, AnUnnamedFourthChannelIsReadOnlyWhenAskedFor) {
  const std::string file = small_tiff(PHOTOMETRIC_RGB, {{9, 9, 9, 255}, {7, 7, 7, 51}});
  EXPECT_THAT(values_of(file, mask), ElementsAre(9, 7));
  EXPECT_THAT(values_of(file, mask, Channel::alpha), ElementsAre(255, 51));
}

TEST(MaskFile, AJpegIsAMask) {
  std::string file;
  const auto append = [](void* to, void* bytes, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(bytes), size);
  };
  stbi_write_jpg_to_func(append, &file, 2, 1, 1, Bytes{40, 200}.data(), 100);
  EXPECT_THAT(values_of(file, mask), ElementsAre(testing::FloatNear(40, 2), testing::FloatNear(200, 2)));

  // A camera notes that it was held on its side, so the stored left is the bottom.
  file.insert(2, std::string("\xff\xe1\0\x1e"
                             "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x08\0\0",
                             32));
  EXPECT_EQ(decode_mask_file(file, "a.jpg", mask, {}).height, 2);
  EXPECT_THAT(values_of(file, mask), ElementsAre(testing::FloatNear(200, 2), testing::FloatNear(40, 2)));
}

TEST(MaskFile, IdsArePlacesInAPaletteUnlessItIsGrey) {
  EXPECT_THAT(values_of(small_png(SPNG_COLOR_TYPE_INDEXED, {1, 0}, {2, {{9, 0, 0}, {9, 9, 0}}}), ids),
              ElementsAre(1, 0));
  EXPECT_THAT(values_of(small_png(SPNG_COLOR_TYPE_INDEXED, {1, 0}, {2, {{4, 4, 4}, {9, 9, 9}}}), ids),
              ElementsAre(9, 4));
  EXPECT_THAT(values_of(small_tiff(PHOTOMETRIC_PALETTE, {{40}, {80}}), ids), ElementsAre(40, 80));
  EXPECT_THAT(values_of(small_tiff(PHOTOMETRIC_PALETTE, {{40}, {80}}), colors), ElementsAre(0xff0000, 0xff0000));
}

TEST(MaskFile, WhatWouldBeMisreadIsRefused) {
  const auto refusal = [](const std::string& file, PictureContent content) {
    return test::error_text([&] { values_of(file, content); });
  };
  EXPECT_THAT(refusal(small_tiff(PHOTOMETRIC_SEPARATED, {{1, 2, 3, 4}, {1, 2, 3, 4}}), mask), HasSubstr("CMYK"));
  EXPECT_THAT(refusal("\xff\xd8\xff\xe0 cut off", mask), HasSubstr("damaged JPEG"));
  EXPECT_THAT(refusal("\xff\xd8\xff\xe0 cut off", ids), HasSubstr("save the original as a PNG"));
  EXPECT_THAT(refusal("words", mask), HasSubstr("save it as a PNG"));
}

}  // namespace
}  // namespace croft
