#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "croft/core/buffer.hpp"

namespace croft {

/// What brushes have left in a folder of tiles.
enum class Holds { mask, ids, offsets };

/// In samples. It is part of the stored format.
constexpr int kBrushTileSide = 128;
constexpr std::size_t kBrushTileSize = std::size_t{kBrushTileSide} * kBrushTileSide;

/// One sample of a tile: a `Coat`, or the bits of a float offset. It is 0 exactly where it changes nothing.
using Mark = std::uint32_t;
/// A tile's samples in rows, from the south-west.
using Marks = Buffer<Mark>;

/// Paint at one sample: a value, and how much it hides what is under it.
struct Coat {
  static constexpr int kFull = 65535;
  static constexpr int kMostId = 255;
  /// An id is a grey level of 8 bits, so it survives a change of depth.
  static constexpr int kPerId = kFull / kMostId;

  int value = 0, cover = 0;

  static constexpr Coat of(Mark mark) { return {static_cast<int>(mark >> 16), static_cast<int>(mark & kFull)}; }
  static constexpr Coat of_id(int id) { return {id * kPerId, kFull}; }
  constexpr int id() const { return (value + kPerId / 2) / kPerId; }
  constexpr Mark mark() const { return cover == 0 ? 0 : static_cast<Mark>(value) << 16 | static_cast<Mark>(cover); }
};

constexpr Mark offset_mark(float offset) { return std::bit_cast<Mark>(offset + 0.0F); }

/// What a mark does to the raster under it. Unlike a `Coat`, it can be interpolated.
struct Overlay {
  float cover = 0, added = 0;

  static constexpr Overlay of(Mark mark, Holds holds) {
    if (holds == Holds::offsets) {
      return {0, std::bit_cast<float>(mark)};
    }
    const Coat coat = Coat::of(mark);
    const float share = static_cast<float>(coat.cover) / Coat::kFull;
    return {share, static_cast<float>(coat.value) / (holds == Holds::ids ? Coat::kPerId : Coat::kFull) * share};
  }
  constexpr float over(float base) const { return base * (1 - cover) + added + 0.0F; }
};

}  // namespace croft
