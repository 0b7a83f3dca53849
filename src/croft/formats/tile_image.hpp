#pragma once

#include <string>
#include <string_view>

#include "croft/core/error.hpp"
#include "croft/data/brush_tile.hpp"

namespace croft {

/// A painted or sculpted tile as its file holds it. docs/painting.md gives the formats.
struct TileImage {
  Marks marks;
  /// The text under the name "croft". Image editors often drop it.
  std::string label;
  /// Whether it is paint with no means of being transparent.
  bool lacks_alpha = false;
};

/// An OpenEXR image for offsets, or else a PNG. The bytes depend on nothing but the arguments.
std::string encode_tile(const Marks& marks, Holds holds, const std::string& label);
/// Also reads a tile that another program has saved in any depth or colour type. Throws an Error at `file`.
TileImage decode_tile(std::string_view bytes, Holds holds, const Location& file);

}  // namespace croft
