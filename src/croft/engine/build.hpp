#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "croft/engine/chunk.hpp"
#include "croft/engine/digest.hpp"
#include "croft/engine/evaluator.hpp"

namespace croft {

struct BuildRequest {
  Region region;
  Metres cell_size = 256;
  /// If given, cells are built nearest to it first.
  std::optional<Vec2> focus;
  /// Called on many threads, and what it returns in the order of the chunks. Without it, results are only digested.
  std::function<InOrder(const Chunk&)> take;
  /// Called on one thread at a time, with the share of the work that is done.
  std::function<void(double)> progress;
};

struct BuildTotals {
  std::uint64_t instances = 0;
  std::uint64_t terrain_samples = 0;
  std::uint64_t mesh_faces = 0;
  std::uint64_t cells = 0;
  Digest digest;
};

/// Builds the terrain and the instances that the slots give, and warns of those that give none.
BuildTotals build(Evaluator& evaluator, std::span<const Slot> products, const BuildRequest& request);

/// Throws the Error that `build` would for being asked an absurd amount, and evaluates nothing.
void check_build(const Evaluator& evaluator, std::span<const Slot> products, const Region& region);

}  // namespace croft
