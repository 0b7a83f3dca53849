#pragma once

#include <vector>

#include "croft/engine/scope.hpp"

namespace croft {

/// Turns nodes into steps, as they are asked for. Planning is staged: where a parameter is wired to a value, the steps
/// behind that value are planned and evaluated first, so it can decide a reach, a switch or a loop.
class Planner {
 public:
  /// `problems` are those found so far. While there are any, nothing costly is evaluated. Nodes may add to the world's
  /// assets.
  Planner(const Graph& graph, WorldSettings& world, EvaluationOptions options, std::vector<Diagnostic> problems)
      : graph_(graph), planning_(world, std::move(options), std::move(problems)), top_(planning_, graph, {}) {}

  Evaluator& evaluator() { return planning_.evaluator; }
  const Plan& plan() const { return planning_.plan; }
  Step& step(std::size_t index) { return planning_.plan.steps[index]; }

  /// These throw an Error with every problem that there is in the graph's form or in the nodes planned.
  /// A node in a subgraph is named by its path.
  Wire wire(const WireName& name);
  /// Plans every node but those that a switch or a bypass leaves out, and returns the slots of all that is to be built.
  std::vector<Slot> products();

 private:
  Wire inner_wire(const WireName& name);
  void check_ids_are_distinct(std::span<const Slot> products);
  void throw_problems();

  const Graph& graph_;
  Planning planning_;
  Scope top_;
};

}  // namespace croft
