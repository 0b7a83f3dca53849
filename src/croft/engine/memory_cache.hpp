#pragma once

#include "croft/core/recently_used.hpp"
#include "croft/engine/tile_cache.hpp"
#include "croft/engine/whole_result.hpp"

namespace croft {

/// A part of one of a step's tiled inputs, which it read to make a whole result.
struct InputRead {
  std::uint64_t input = 0;
  Region region;
};

/// Results by their keys, for a process that evaluates one version of a world after another.
struct MemoryCache {
  explicit MemoryCache(std::size_t budget = std::size_t{512} << 20)
      : tiles(budget / 2), wholes(budget / 2), reads(budget / 64) {}

  TileCache tiles;
  RecentlyUsed<Signature, WholeResult> wholes;
  /// What each piece of whole work read when it last ran.
  RecentlyUsed<Signature, std::vector<InputRead>> reads;
};

}  // namespace croft
