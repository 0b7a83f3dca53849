#pragma once

#include <span>

#include "croft/formats/archive.hpp"
#include "croft/output/cells/proxy.hpp"

// The stored form of a cell. docs/cell-format.md gives its layout.

namespace croft {

struct Cell {
  CellName name;
  std::vector<Chunk> chunks;
  /// One for each chunk of a stored cell, which is empty where the grid is finer than the world's own.
  std::vector<Proxy> proxies;
};

/// One chunk's share of its cell's file.
std::string encode_cell_part(const Chunk& chunk, const Proxy& proxy, ImagesUsed& images);
std::string encode_cell(const CellName& name, std::span<const std::string> parts);

/// Throws an Error with no location.
Cell decode_cell(std::string_view bytes, MeshRestorer& restorer);

}  // namespace croft
