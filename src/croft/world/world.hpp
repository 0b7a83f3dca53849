#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "croft/engine/build.hpp"
#include "croft/engine/planner.hpp"
#include "croft/nodes/registry.hpp"
#include "croft/world/document.hpp"

namespace croft {

/// What a caller may choose differently from the world's files.
struct WorldOptions {
  std::optional<std::uint64_t> seed;
  /// Each "NAME=VALUE".
  std::vector<std::string> parameters;
  /// A forced tile is also the world's cell.
  EvaluationOptions evaluation;
  NodeTypes node_types = standard_nodes();
};

/// What one node has done, over all its items.
struct NodeRecord {
  std::string node;
  std::string_view type;
  DataKind kind = DataKind::points;
  std::uint64_t count = 0;  ///< Of its first output.
  double seconds = 0;
  bool used = false;
};

/// A document, ready to be evaluated. Its members throw an Error with every problem that bears on what is asked.
class World {
 public:
  World(const Document& document, const WorldOptions& options);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  /// Planning may add to the assets.
  const WorldSettings& settings() const { return settings_; }
  /// That of its file.
  std::filesystem::path folder() const;
  const NavigationSettings& navigation() const { return navigation_; }
  const Graph& graph() const { return graph_; }
  const Plan& plan() const { return planner_.plan(); }
  Evaluator& evaluator() { return planner_.evaluator(); }

  /// Plans the nodes, which finds every problem that can be found without building.
  std::vector<Slot> products() { return planner_.products(); }
  /// `name` is "node" or "node.output", with or without the @. A node in a subgraph is "use/node".
  Wire wire(std::string_view name);
  /// Of a raster.
  double value_at(Slot slot, Vec2 place);
  /// The whole world, in its own cells, to be digested and no more.
  BuildRequest whole() const { return {.region = settings_.bounds, .cell_size = settings_.cell_size}; }
  BuildTotals build(const BuildRequest& request) { return croft::build(evaluator(), products(), request); }

  /// Has the `paint` and `sculpt` nodes that have been planned read their tiles from other files, for showing a stroke
  /// at once. All that has been made once stays as it is, so the results are then no longer exact, and must not be
  /// stored. It needs a memory cache, whose keys follow the tiles.
  void repaint(const FileView& files);

  /// For changing how a step that has been planned is evaluated.
  Step& step(std::size_t index) { return planner_.step(index); }

  /// For the nodes that have been planned, in the order of evaluation.
  std::vector<NodeRecord> records();

 private:
  NavigationSettings navigation_;
  WorldSettings settings_;
  std::vector<Diagnostic> problems_;
  NodeLibrary library_;
  Graph graph_;
  Planner planner_;
};

}  // namespace croft
