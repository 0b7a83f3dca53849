#pragma once

#include <span>
#include <string>
#include <vector>

#include "croft/engine/plan.hpp"

namespace croft {

/// The origins of a wire's first items, which are kept while it grows so that each is looked at once.
struct TakenIds {
  Origins origins;
  std::size_t items = 0;
};

/// Throws an Error if a wire with that many items must be a mistake.
void check_item_count(std::size_t items);

/// Adds the steps that rename, join and split items, on behalf of a node.
class ItemSteps {
 public:
  ItemSteps(Plan& plan, std::string node, Location where)
      : plan_(plan), node_(std::move(node)), where_(std::move(where)) {}

  /// Adds the items of `more`. Those that could share ids with an earlier one get new ids, from `salt`, so adding a
  /// wire to the end of a list never changes the points of the others.
  void append(Wire& wire, TakenIds& taken, const Wire& more, std::uint64_t salt);
  /// All the items as one. Throws an Error if they cannot be joined.
  Slot join(const Wire& wire);
  /// The same, with each point marked so that `split` can tell its item. That allows far fewer items.
  Slot join_marked(const Wire& wire);
  /// Undoes `join_marked` on what a node made of its result.
  std::vector<Item> split(Slot joined, const Wire& wire);
  /// With new ids.
  Slot resalted(Slot slot, std::uint64_t salt);
  /// Adds a step that sends each row to one of its outputs, and returns the first of those.
  Slot divide(Slot slot, std::size_t ways, Evaluate evaluate, Signature rule);
  /// A raster with one value everywhere.
  Slot level(double value, Metres spacing);
  /// At each sample, the greatest of some rasters.
  Slot greatest(const Wire& wire);

 private:
  Step blank(std::span<const Slot> sources, Signature signature) const;
  Slot joined(const Wire& wire, bool marked);

  Plan& plan_;
  std::string node_;
  Location where_;
};

}  // namespace croft
