#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "croft/data/map_system.hpp"

namespace croft {

enum class HeightEncoding { plain, terrarium, terrain_rgb };
inline constexpr std::array<std::string_view, 3> kHeightEncodingNames{"plain", "terrarium", "terrain-rgb"};

enum class RawSample { uint16, int16, uint8, float32 };
inline constexpr std::array<std::string_view, 4> kRawSampleNames{"uint16", "int16", "uint8", "float32"};

enum class ByteOrder { little, big };
inline constexpr std::array<std::string_view, 2> kByteOrderNames{"little", "big"};

/// What a file of heights may not say of itself.
struct HeightOptions {
  HeightEncoding encoding = HeightEncoding::plain;
  /// Of Terrain-RGB: the height of black, and of each step of blue.
  Vec2 rgb_scale{-10000, 0.1};
  std::optional<double> nodata;
  bool south_first = false;
  /// In place of the file's own.
  MapSystem system;

  // Of a file with no header.
  std::optional<RawSample> sample;
  std::optional<ByteOrder> byte_order;
  std::optional<int> columns;

  /// The columns and rows that numbered tiles share.
  std::optional<int> tile_overlap;

  std::uint64_t hash() const;
};

}  // namespace croft
