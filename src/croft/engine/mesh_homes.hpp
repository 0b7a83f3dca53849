#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "croft/engine/chunk.hpp"
#include "croft/engine/evaluator.hpp"

namespace croft {

/// The meshes and curves that belong to a region, sorted into the squares of a grid by `home_of`.
class MeshHomes {
 public:
  /// Evaluates the slots, and warns of meshes that reach into the region but belong outside it.
  MeshHomes(Evaluator& evaluator, std::span<const Slot> slots, const Region& region, Metres square);

  struct Square {
    /// In the order of the slots.
    std::vector<MeshBatch> meshes, volumes;
    std::vector<CurveBatch> curves;
  };

  Square in_square(std::int64_t i, std::int64_t j) const;
  /// Of every bit of what those squares hold. Safe for many threads.
  std::uint64_t hash_in(const Window& squares) const;

 private:
  std::map<std::pair<std::int64_t, std::int64_t>, Square> squares_;
  mutable std::once_flag hashed_;
  mutable std::map<std::pair<std::int64_t, std::int64_t>, std::uint64_t> hashes_;
};

}  // namespace croft
