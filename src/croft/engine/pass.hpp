#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>
#include <set>
#include <vector>

#include "croft/engine/evaluator.hpp"
#include "croft/engine/schedule.hpp"

namespace croft {

/// One scheduled walk over the tiles that some demands need. Made and used inside `with_threads`; its members may be
/// called on many threads at once.
class Pass {
 public:
  /// Runs the surveys that the demands depend on. Throws an Error if they ask for an absurd amount.
  Pass(Evaluator& evaluator, const std::vector<Demand>& demands);
  /// Adds the counts and times to the evaluator's records.
  ~Pass();
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;

  /// Exactly that region of the slot, which must lie within what was demanded of it. `counted` is the part that is
  /// not just a margin, and goes into the records.
  Data fetch(Slot slot, const Region& region, const Region& counted);
  /// The same, in parts that fit the processor's cache.
  void in_batches(Slot slot, const Region& region, const std::function<void(Data)>& take);
  /// The side of a square that is worth a thread's while, and whose results fit in memory many times over.
  Metres work_unit() const { return work_unit_; }

 private:
  struct Tally {
    std::deque<std::atomic<std::uint64_t>> counts;
    std::atomic<std::int64_t> nanoseconds;
  };

  Data fetch_tiled(Slot slot, const Region& region, const Region& counted);
  Data fetch_cached(Slot slot, const Region& region);
  Data gather(Slot slot, const Region& region, const Region& counted);
  std::vector<Data> compute(std::size_t index, const Region& region, const Region& counted);
  std::vector<Data> evaluate(std::size_t index, const Region& region, std::span<const Data> inputs);
  TileKey key_of(std::size_t step, const Region& tile);
  Tile make_tile(std::size_t step, const Region& region, const TileKey& key);
  void make_room_for(std::size_t step, const Tile& tile);
  void count(std::size_t step, std::span<const Data> outputs, const Region& region, const Region& counted);
  std::vector<Region> parts_of(Slot slot, const Region& region, Metres side) const;

  Evaluator& evaluator_;
  const Plan& plan_;
  ByStep<Stage> stages_;
  Region demanded_;
  Metres work_unit_ = 0;
  ByStep<Tally> tallies_;
  std::mutex made_mutex_;
  std::set<TileKey> made_;
  /// For each step, in bytes.
  std::map<std::size_t, std::size_t> largest_tiles_;
  std::map<TileKey, TileKey> keys_;
};

}  // namespace croft
