#pragma once

#include <optional>
#include <string>
#include <vector>

#include "croft/engine/planning.hpp"
#include "croft/graph/graph.hpp"
#include "croft/graph/references.hpp"

namespace croft {

struct Call;

struct PlannedNode {
  std::vector<Wire> outputs;
  /// What it adds to the built world.
  std::vector<Slot> products;
};

/// One use of a graph: the world's own, or a subgraph with its inputs and parameters. Plans nodes as they are asked
/// for.
class Scope : public Surroundings {
 public:
  struct Use {
    /// What goes before the names of its nodes: "north/canopy/".
    std::string path;
    /// Mixed into the salts of its nodes.
    std::optional<std::uint64_t> salt;
    /// The nodes through which it was entered.
    std::vector<Location> through;
    /// Those that differ from their defaults.
    Parameters parameters;
    std::vector<Wire> inputs;
    bool is_see_through = false;
  };

  Scope(Planning& planning, const Graph& graph, Use use);

  const WorldSettings& world() const override { return planning_.world; }
  Reader& reader() override { return planning_; }
  Setting parameter(const std::string& name) override;
  Target target(const std::string& node, const std::string& member) override;
  void add_asset(Asset asset) override;
  std::vector<Data> make_once(const Step& step, const SurveyArea& work) override {
    return planning_.make_once(step, work);
  }
  std::shared_ptr<const Prefab> prefab(const SettledNode& node, std::map<const Pin*, Setting> fixed) override;

  Planning& planning() { return planning_; }
  const Use& use() const { return use_; }

  /// Notes the node's problems, if it has any.
  void try_node(std::size_t index);
  /// These throw Abandoned if a node has a problem.
  const PlannedNode& planned(std::size_t index);
  const PlannedNode& planned(const WireName& name) { return planned(graph_.find(name.node)); }
  Wire find_wire(const WireName& name);
  /// The wires in an input's setting, as one.
  Wire input_wire(const SettledNode& node, const Pin& pin, const Setting& setting);

  /// Plans all that is to be built, and all that nothing reads. Leaves out the nodes that have problems.
  std::vector<Slot> products();

  /// False if it failed, in which case the problem is noted.
  bool attempt(const std::string& path, const Location& place, const std::function<void()>& work);

 private:
  struct NodeState {
    bool tried = false;
    std::optional<PlannedNode> planned;
  };

  std::uint64_t salt_of(const GraphNode& node) const;
  std::optional<std::size_t> output_named(std::size_t node, const std::string& member) const;
  PlannedNode gather_layers(const Call& call);
  PlannedNode plan_node(const GraphNode& node);

  Planning& planning_;
  const Graph& graph_;
  Use use_;
  std::vector<NodeState> nodes_;
};

}  // namespace croft
