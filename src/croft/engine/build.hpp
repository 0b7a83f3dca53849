#pragma once

#include <functional>
#include <optional>
#include <span>

#include "croft/core/parallel.hpp"
#include "croft/engine/products.hpp"

namespace croft {

struct BuildRequest {
  Region region;
  Metres cell_size = 256;
  /// If given, cells are built nearest to it first.
  std::optional<Vec2> focus;
  /// If given, only these cells are built. Each window's spacing is the size of a grid's cells.
  std::optional<std::vector<Window>> blocks;
  /// Called on many threads before any cell is built, with each cell's key. A cell that is not wanted is left out.
  std::function<bool(const CellName&, const Signature&)> wanted;
  /// Whether cells go into the disk cache. A caller that stores them under their keys has no need of that.
  bool keeps_cells = true;
  /// Called on many threads, and what it returns in the order of the chunks. Without it, results are only digested.
  std::function<InOrder(const Chunk&)> take;
  /// Called on one thread at a time, with the share of the work that is done.
  std::function<void(double)> progress;
};

/// Builds what the slots give. Where it evaluates all of the region, it warns of those that give no instances.
BuildTotals build(Evaluator& evaluator, std::span<const Slot> products, const BuildRequest& request);
/// The same, whatever the request's own region and cell size.
BuildTotals build(const Products& products, const BuildRequest& request);

/// Throws the Error that `build` would for being asked an absurd amount, and evaluates nothing.
void check_build(const Evaluator& evaluator, std::span<const Slot> products, const Region& region);

}  // namespace croft
