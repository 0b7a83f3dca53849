#pragma once

#include "croft/engine/chunk.hpp"
#include "croft/formats/archive.hpp"

// What a chunk holds, but not where it is. docs/cell-format.md gives the layout, which stored builds rely on.

namespace croft {

void archive_chunk(ByteWriter& writer, const Chunk& chunk, ImagesUsed& images);
void restore_chunk(ByteReader& reader, MeshRestorer& restorer, Chunk& chunk);

}  // namespace croft
