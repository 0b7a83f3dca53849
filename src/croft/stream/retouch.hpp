#pragma once

#include <set>

#include "croft/world/painting.hpp"

namespace croft {

/// What a dab of a brush has changed in a world that is open, made for just the area that it can reach.
class Retouch {
 public:
  /// Repaints the world, so that it is no longer exact: see `World::repaint`. Throws an Error, or Cancelled.
  Retouch(World& world, const Brushed& brushed);

  /// Holds every instance and sample that has changed.
  const Region& changed() const { return changed_; }
  /// Whether anything in that cell may have changed.
  bool bears_on(const CellName& cell) const;
  /// Brings a cell's chunks from before the dab up to date, but for their totals and the order of their instances.
  void apply(std::vector<Chunk>& cell) const;

 private:
  void apply_instances(std::vector<Chunk>& cell) const;

  Region changed_ = kNowhere;
  /// Holds the anchors of those instances, and the cells whose terrain has those samples on its rim.
  Region owners_ = kNowhere;
  std::set<std::string> nodes_;
  std::vector<Chunk> made_;
};

}  // namespace croft
