#pragma once

#include <optional>
#include <string>
#include <vector>

#include "croft/engine/evaluator.hpp"
#include "croft/graph/graph.hpp"
#include "croft/graph/references.hpp"

namespace croft {

/// Turns nodes into steps, as they are asked for. Planning is staged: where a parameter is wired to a value, the steps
/// behind that value are planned and evaluated first, so it can decide a reach.
class Planner : private Surroundings {
 public:
  /// `problems` are those found so far. While there are any, nothing costly is evaluated.
  Planner(const Graph& graph, const WorldSettings& world, EvaluationOptions options, std::vector<Diagnostic> problems);

  Evaluator& evaluator() { return evaluator_; }
  const Plan& plan() const { return plan_; }

  /// These throw an Error with every problem that there is in the graph's form or in the nodes planned.
  Wire wire(const WireName& name);
  /// Plans every node, and returns the slots of all terrain and instances.
  std::vector<Slot> products();

 private:
  /// Thrown to give up on a node because of a problem that has been noted already.
  struct Abandoned {};
  using Wires = std::vector<Wire>;
  using InputWires = std::vector<std::pair<const Pin*, Wire>>;

  struct NodeState {
    bool tried = false;
    std::optional<Wires> outputs;
  };

  const WorldSettings& world() const override { return world_; }
  const Layout& layout(Slot slot) const override { return plan_.layout(slot); }
  Setting parameter(const std::string& name) override { return graph_.parameter(name); }
  Target target(const std::string& node, const std::string& member) override;
  void warn(Diagnostic warning) override { evaluator_.warn(std::move(warning)); }

  void try_node(std::size_t index);
  const Wires& outputs_of(std::size_t index);
  std::optional<std::size_t> output_named(std::size_t node, const std::string& member) const;
  const Wire& find_wire(const WireName& name);
  Wire input_wire(const GraphNode& node, const Pin& pin, const Setting& setting);
  Wires plan_node(const GraphNode& node);
  Wires plan_items(const GraphNode& node, const SettledNode& settled, const InputWires& inputs);
  Slot add_step(const GraphNode& node, const SettledNode& settled, std::vector<Link> links);
  /// False if it failed, in which case the problem is noted.
  bool attempt(const GraphNode& node, const Location& place, const std::function<void()>& work);
  void throw_problems();

  const Graph& graph_;
  const WorldSettings& world_;
  Plan plan_;
  Evaluator evaluator_;
  std::vector<NodeState> nodes_;
  std::vector<Diagnostic> problems_;
};

}  // namespace croft
