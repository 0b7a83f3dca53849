#include "croft/engine/tile_cache.hpp"

namespace croft {

std::size_t tile_bytes(const Tile& tile) {
  std::size_t bytes = 0;
  for (const TilePieces& output : tile) {
    bytes += output.bytes();
  }
  return bytes;
}

std::shared_ptr<const Tile> TileCache::get(const TileKey& key, const std::function<Tile()>& make) {
  std::shared_ptr<Entry> entry;
  {
    const std::scoped_lock lock(mutex_);
    const auto [place, added] = by_key_.try_emplace(key);
    if (added) {
      place->second = by_use_.insert(by_use_.begin(), std::make_shared<Entry>());
      by_use_.front()->key = key;
    } else {
      by_use_.splice(by_use_.begin(), by_use_, place->second);
    }
    entry = by_use_.front();
  }
  if (!entry->ready.load(std::memory_order_acquire)) {
    entry->once.call([&] {
      entry->tile = make();
      admit(*entry);
    });
  }
  return {entry, &entry->tile};
}

void TileCache::admit(Entry& entry) {
  // Declared before the lock, so that what is dropped is freed after it is released.
  Entries dropped;
  const std::scoped_lock lock(mutex_);
  entry.bytes = sizeof(Entry) + tile_bytes(entry.tile);
  bytes_ += entry.bytes;
  // The tiles that it was made from have been used since it was asked for, and must not outlast it.
  by_use_.splice(by_use_.begin(), by_use_, by_key_.at(entry.key));
  // The new tile stays even if it alone is over the budget: its readers come for it batch by batch.
  for (auto after = by_use_.end(); bytes_ > budget_ && after != by_use_.begin();) {
    const auto oldest = std::prev(after);
    if ((*oldest)->ready) {
      bytes_ -= (*oldest)->bytes;
      by_key_.erase((*oldest)->key);
      dropped.splice(dropped.end(), by_use_, oldest);
    } else {
      after = oldest;
    }
  }
  entry.ready.store(true, std::memory_order_release);
}

void TileCache::reserve(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  reserved_ += std::min(bytes, most_ - reserved_);
  budget_ = std::max(budget_, reserved_);
}

bool TileCache::is_being_made(const TileKey& key) const {
  const std::scoped_lock lock(mutex_);
  const auto found = by_key_.find(key);
  return found != by_key_.end() && !(*found->second)->ready;
}

std::size_t TileCache::bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_;
}

}  // namespace croft
