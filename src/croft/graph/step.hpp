#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "croft/core/signature.hpp"
#include "croft/graph/pins.hpp"

namespace croft {

struct NodeType;
class Run;
class Survey;

/// Which part of a tiled input each tile is handed.
enum class Reading {
  nearby,        ///< What is within reach of its own points or samples.
  same_anchors,  ///< The points that are anchored in it.
  once,          ///< None: it has been read for the whole world.
};

/// A hash of all in some source that bears on a step's points or samples that lie in `places`, edges included. It is
/// called on many threads.
using ContentIn = std::function<std::uint64_t(const Region& places)>;

/// Stands for one item of a listed input, wherever a pin is asked for.
struct ListedItem : Pin {
  const Pin* input = nullptr;
  std::string item_name;
  std::set<std::string> tags;
};

/// One input of a step.
struct Link {
  const Pin* pin = nullptr;  ///< Null for a raster that an expression samples.
  Slot from;
  /// How far from the step's own points or samples it is read. The engine adds the drifts.
  Metres reach = 0;
  /// Whether it holds the step's own points or samples.
  bool main = false;
  Reading reading = Reading::nearby;
  /// For an input that is read whole. Without it, any change there outdates every tile.
  ContentIn content;
  /// If it is one of several on its input. It is then `pin` too.
  std::shared_ptr<const ListedItem> item;
};

using Evaluate = std::function<void(Run&)>;
using SurveyArea = std::function<std::vector<Data>(Survey&)>;

/// Work over a whole area, done before the first tile that needs it.
struct AreaSurvey {
  SurveyArea run;
  /// The tiles that overlap this need it.
  Region needed_in = kEverywhere;
};

/// What each of a step's surveys returned, if it has been run.
using Surveyed = std::vector<std::optional<std::vector<Data>>>;

/// A node at work on one item, with its parameters settled: the unit that the engine evaluates.
struct Step {
  std::string node;
  Location where;
  const NodeType* type = nullptr;  ///< Null for the engine's own steps, which join and split items.
  std::vector<Link> inputs;
  std::vector<const Pin*> output_pins;
  std::vector<Layout> outputs;
  /// How far beyond a region the step works by itself. It sizes tiles, and never changes a result.
  Metres halo = 0;
  /// The setting that decides how many points it makes.
  std::optional<Location> amount_at;
  std::vector<AreaSurvey> surveys;
  Evaluate evaluate;

  /// Of what it does, apart from its inputs and its `content`.
  Signature signature;
  /// Of the files that its tiles read.
  ContentIn content;
  /// Whether it hands out results that were made while it was planned. They are then its only content.
  bool stored = false;
  /// Of meshes: whether it can make those of a region alone, from its surveys there or from such a part of its input.
  bool by_part = false;

  DataKind kind() const { return outputs[0].kind; }
  const Link* main_input() const;
  /// The index of the pin's link, or the number of links if it is not wired.
  std::size_t input_index(const Pin& pin) const;
  std::size_t output_index(const Pin& pin) const;
};

/// A problem, as that of a node: `node "trees": ...`. It takes the place given unless it has a line of its own.
Diagnostic about_node(std::string_view node, const Location& place, const Diagnostic& problem);
/// The path of the node that such a problem is about.
std::optional<std::string> node_of(const Diagnostic& problem);

}  // namespace croft
