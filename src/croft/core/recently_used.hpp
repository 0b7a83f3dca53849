#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace croft {

/// The values used most recently, within a number of bytes. One that is still held elsewhere stays, since dropping it
/// would free nothing. Safe for many threads.
template <class Key, class Value>
class RecentlyUsed {
 public:
  explicit RecentlyUsed(std::size_t budget) : budget_(budget) {}

  /// Null if it is not here.
  std::shared_ptr<const Value> find(const Key& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) {
      return nullptr;
    }
    by_use_.splice(by_use_.begin(), by_use_, found->second);
    return found->second->value;
  }

  /// Replaces any value that the key had.
  void add(const Key& key, std::shared_ptr<const Value> value, std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    if (const auto old = by_key_.find(key); old != by_key_.end()) {
      drop(old->second);
    }
    by_key_[key] = by_use_.insert(by_use_.begin(), {key, std::move(value), bytes});
    bytes_ += bytes;
    for (auto entry = by_use_.end(); bytes_ > budget_ && entry != by_use_.begin();) {
      entry = (--entry)->value.use_count() == 1 ? drop(entry) : entry;
    }
  }

 private:
  struct Entry {
    Key key;
    std::shared_ptr<const Value> value;
    std::size_t bytes = 0;
  };
  using Place = typename std::list<Entry>::iterator;

  Place drop(Place entry) {
    bytes_ -= entry->bytes;
    by_key_.erase(entry->key);
    return by_use_.erase(entry);
  }

  std::size_t budget_;
  std::mutex mutex_;
  std::list<Entry> by_use_;  ///< The most recent first.
  std::map<Key, Place> by_key_;
  std::size_t bytes_ = 0;
};

}  // namespace croft
