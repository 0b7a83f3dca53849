#pragma once

#include <map>

#include "croft/world/painting.hpp"

namespace croft {

/// What a dab of a brush has changed in a world that is open, made for just the area that it can reach.
class Retouch {
 public:
  /// Repaints the world, so that it is no longer exact: see `World::repaint`. Throws an Error, or Cancelled.
  Retouch(World& world, const Brushed& brushed);

  /// Holds every sample of terrain that has changed.
  const Region& changed_ground() const { return ground_; }
  /// Whether anything in that cell may have changed.
  bool bears_on(const CellName& cell) const;
  /// Brings a cell's chunks from before the dab up to date, but for their totals and the order of their instances.
  void apply(std::vector<Chunk>& cell) const;

 private:
  /// Of one node.
  struct Change {
    std::vector<Slot> slots;
    /// Holds every instance or sample that has changed.
    Region places = kNowhere;
    /// Holds the anchors of those instances, or the cells whose terrain has those samples on its rim.
    Region owners = kNowhere;
    Metres cell_size = 0;
  };

  void make(Evaluator& evaluator, Metres cell_size);
  void apply_instances(std::vector<Chunk>& cell) const;

  std::map<std::string, Change> changes_;
  Region ground_ = kNowhere;
  std::vector<Chunk> made_;
};

}  // namespace croft
