#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "croft/core/parallel.hpp"
#include "croft/core/signature.hpp"
#include "croft/engine/tile.hpp"

namespace croft {

using TileKey = Signature;

/// Each output of a step, over one tile.
using Tile = std::vector<TilePieces>;

std::size_t tile_bytes(const Tile& tile);

/// The tiles used most recently, within a number of bytes. Safe for many threads.
class TileCache {
 public:
  explicit TileCache(std::size_t budget) : TileCache(budget, budget) {}
  /// It keeps within `budget` until more than that has been reserved, and always within `most`.
  TileCache(std::size_t budget, std::size_t most) : budget_(std::min(budget, most)), most_(most) {}

  void reserve(std::size_t bytes);

  /// Calls `make` unless the tile is here, or another thread is making it.
  std::shared_ptr<const Tile> get(const TileKey& key, const std::function<Tile()>& make);
  /// Whether `get` would have to wait for another thread.
  bool is_being_made(const TileKey& key) const;
  std::size_t bytes() const;

 private:
  struct Entry {
    TileKey key;
    Once once;
    std::atomic<bool> ready;
    Tile tile;
    std::size_t bytes = 0;
  };
  using Entries = std::list<std::shared_ptr<Entry>>;

  void admit(Entry& entry);

  std::size_t budget_, most_;
  std::size_t reserved_ = 0;
  mutable std::mutex mutex_;
  Entries by_use_;  ///< The most recent first.
  std::map<TileKey, Entries::iterator> by_key_;
  std::size_t bytes_ = 0;
};

}  // namespace croft
