#pragma once

#include <memory>
#include <span>

#include "croft/algorithms/booleans/booleans.hpp"

namespace croft {

/// Evaluates one version of a chain after another, and computes again only the faces near the solids that changed.
/// Each result is bit for bit that of `boolean_of`. For one thread at a time.
class LiveBoolean {
 public:
  LiveBoolean();
  ~LiveBoolean();

  /// Solids are recognised by their content, and soonest if they are the same objects as last time.
  Solid update(std::span<const BooleanStep> steps);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace croft
