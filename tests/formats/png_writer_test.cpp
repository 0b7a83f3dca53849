#include "croft/formats/png_writer.hpp"

#include <gtest/gtest.h>

#include "croft/formats/texture_image.hpp"

namespace croft {
namespace {

constexpr std::size_t kPngColorTypeOffset = 25;

TEST(PngWriter, AnotherLibraryReadsItBackWithAlphaOnlyWhereNeeded) {
  Image image{3, 2, {{1, 2, 3}, {255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {9, 8, 7}, {0, 0, 0}}};
  EXPECT_EQ(decode_texture(encode_png(image)), image);
  EXPECT_EQ(encode_png(image)[kPngColorTypeOffset], 2);
  image.at(1, 1).alpha = 40;
  EXPECT_EQ(decode_texture(encode_png(image)), image);
  EXPECT_EQ(encode_png(image)[kPngColorTypeOffset], 6);
}

TEST(TextureImage, AFileCutShortIsRefusedOrWhole) {
  const Image image{2, 1, {{1, 2, 3}, {4, 5, 6}}};
  const std::string bytes = encode_png(image);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_EQ(decode_texture(bytes.substr(0, size)).value_or(image), image) << size;
  }
  EXPECT_FALSE(decode_texture(bytes.substr(0, 45)));
  EXPECT_FALSE(decode_texture("not a picture"));
}

}  // namespace
}  // namespace croft
