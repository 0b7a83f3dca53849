#pragma once

#include "croft/core/buffer.hpp"
#include "croft/data/raster.hpp"
#include "croft/formats/byte_stream.hpp"

// Lossless packing, at about the speed of memory. docs/cell-format.md gives the layout.

namespace croft {

/// T is double or std::uint64_t. There must be at least one.
template <class T>
void pack_words(ByteWriter& writer, std::span<const T> words);
template <class T>
Buffer<T> unpack_words(ByteReader& reader, std::size_t count);

void pack_raster(ByteWriter& writer, const Raster& raster);
Raster unpack_raster(ByteReader& reader);

}  // namespace croft
