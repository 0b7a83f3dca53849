#pragma once

#include <array>
#include <string_view>

#include "croft/nodes/tile_folder.hpp"

// The text by which a painted or sculpted tile says what it holds.

namespace croft {

/// It says what the tiles' labels say, so that no listing is needed to learn it, and no image editor can lose it.
constexpr std::string_view kTilesFile = "tiles.toml";
constexpr int kTilesVersion = 1;
constexpr std::array<std::string_view, 3> kHoldsNames{"mask", "ids", "offsets"};

std::string label_of(const TileFormat& format);
/// For a message.
std::string in_words(const TileFormat& format);

// These throw an Error at the file.
TileFormat read_tile_format(const FileView& files, const std::filesystem::path& file);
TileFormat format_in_label(const std::string& label, const std::filesystem::path& file);

}  // namespace croft
