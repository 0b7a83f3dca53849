#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "croft/engine/plan.hpp"

namespace croft {

class WholeResult;

/// What has been made of one step, once for the whole world.
struct StepResults {
  /// Of a step that runs once: its outputs.
  std::shared_ptr<const WholeResult> values;
  /// Of a tiled step: each survey that has been run, in two forms.
  std::vector<std::shared_ptr<const WholeResult>> surveys;
  Surveyed surveyed;
  /// The part of its keys that is the same everywhere.
  std::optional<Signature> fixed;
};

/// A key hashes the steps upstream of a result, and the content of their sources within the summed reach. So an edit
/// changes the keys of just what it may change, and there is nothing to mark as dirty.
class Keys {
 public:
  Keys(const Plan& plan, const std::deque<StepResults>& results) : plan_(plan), results_(results) {}

  /// Of a region of a tiled slot, for which the evaluator has been made ready. Safe for many threads.
  Signature of(Slot slot, const Region& region) const;
  /// Of all of a slot that has been made once.
  Signature of(Slot slot) const;

  /// These need the tables, curves and meshes that the step reads.
  Signature fixed_part(const Step& step) const;
  /// Of a step's run, or one of its surveys: all but what it reads of tiled inputs.
  Signature recipe(const Step& step, std::optional<std::size_t> survey) const;

 private:
  using Known = std::vector<std::pair<std::size_t, Signature>>;

  /// Nothing if it is sure to have no points there.
  std::optional<Signature> of_step(std::size_t index, const Region& region, const Known& upstream) const;
  std::optional<Signature> of_stored(std::size_t index, const Region& region) const;

  const Plan& plan_;
  const std::deque<StepResults>& results_;
};

Signature& add_region(Signature& signature, const Region& region);

}  // namespace croft
