#pragma once

#include <string>
#include <string_view>

#include "croft/data/model.hpp"
#include "croft/engine/cell_name.hpp"

// Names that are the same in every export, and that no engine, format or file system takes for syntax.

namespace croft {

/// Letters, digits and "_", starting with a letter. A name that had to change ends in a hash of it, so it stays
/// distinct.
std::string safe_name(std::string_view name);

/// The same for the name of a file, which also differs from the others' where letter case does not count.
std::string safe_file_name(const std::string& name, std::span<const std::string_view> all);
std::string safe_file_name(const Asset& asset, std::span<const Asset> all);

/// For each of the terrains that one node gives, counted from 0. It is not yet safe.
std::string terrain_item_name(const std::string& node, int item);

/// "256/3_-2".
std::string cell_stem(const CellName& cell);
/// "cell_3_n2", with the size after it off the world's own grid.
std::string cell_label(const CellName& cell, Metres main_size);

/// "textures/HASH.png".
std::string texture_path(const Texture& texture);

}  // namespace croft
