#include "croft/server/results.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/engine/empty_results.hpp"
#include "croft/server/view/node_samples.hpp"
#include "croft/world/hand_edits.hpp"

namespace croft::server {
namespace {

/// Seconds, by path.
using NodeTimes = std::map<std::string, double>;

constexpr std::int64_t kThumbnailAcross = 96;
constexpr double kMostThumbnailSamples = 1100 * 1100;
// Of a node that nothing is built from.
constexpr double kMostCounted = 2e8;
constexpr double kMostRecounted = 5e6;

// Those that only arrange items have no step of their own.
std::set<std::string> planned_paths(World& world) {
  std::set<std::string> paths;
  for (const GraphNode& node : world.graph().nodes) {
    paths.insert(node.name);
  }
  for (const Step& step : world.plan().steps) {
    for (std::size_t end = 0; end != std::string::npos;) {
      paths.insert(step.node.substr(0, end = step.node.find('/', end + 1)));
    }
  }
  return paths;
}

std::uint64_t points_in_bounds(World& world, Slot slot) {
  std::uint64_t seen = 0;
  world.evaluator().scan(slot, world.settings().bounds, [&](const Data& part) { seen += std::get<Points>(part).size; });
  return seen;
}

// What the build has not counted is evaluated now: the nodes that are not yet wired to an output, above all.
std::optional<std::uint64_t> count_of(World& world, Slot slot) {
  Evaluator& evaluator = world.evaluator();
  const Layout& layout = world.plan().layout(slot);
  const Region& bounds = world.settings().bounds;
  if (!is_tiled(layout.kind)) {
    return rows_of(evaluator.value(slot)).size;
  }
  if (!world.settings().has_bounds()) {
    return std::nullopt;
  }
  if (layout.kind == DataKind::raster) {
    return Window::within(bounds, layout.spacing).size();
  }
  std::uint64_t& count = evaluator.record(slot.step).counts[slot.output];
  if (count == 0) {
    if (overlap(bounds, layout.extent).area() * layout.density > kMostCounted) {
      return std::nullopt;
    }
    count = points_in_bounds(world, slot);
  }
  return count;
}

// A node that a switch leaves out has no step, and asking for its wire would plan it.
bool is_planned(World& world, const std::set<std::string>& stepped, const std::string& path) {
  const auto found = world.graph().index.find(path);
  if (found == world.graph().index.end() || stepped.contains(path)) {
    return true;
  }
  return std::ranges::count(world.graph().roots, found->second) > 0 ||
         std::ranges::any_of(world.graph().nodes, [&](const GraphNode& reader) {
           return std::ranges::count(reader.sources, found->second) > 0 &&
                  std::ranges::count(reader.lazy_sources, found->second) == 0 && stepped.contains(reader.name);
         });
}

NodeTimes times_of(World& world) {
  NodeTimes times;
  for (std::size_t index = 0; index < world.plan().steps.size(); ++index) {
    const std::string& path = world.plan().steps[index].node;
    for (std::size_t end = 0; end != std::string::npos;) {
      times[path.substr(0, end = path.find_first_of("/[", end + 1))] += world.evaluator().record(index).seconds;
    }
  }
  return times;
}

std::set<std::string> sound_paths(World& world) {
  std::set<std::string> stepped;
  std::ranges::for_each(times_of(world), [&](const auto& entry) { stepped.insert(entry.first); });
  std::set<std::string> paths = planned_paths(world);
  std::erase_if(paths, [&](const std::string& path) { return !is_planned(world, stepped, path); });
  return paths;
}

Json node_results(World& world) {
  Json nodes = Json::array();
  std::vector<Slot> empty;
  for (const std::string& path : sound_paths(world)) {
    // A node's own problem is told by the build, or when it is inspected.
    problems_in([&] {
      const Wire wire = world.wire(path);
      std::uint64_t total = 0;
      for (const Item& item : wire.items) {
        const std::optional<std::uint64_t> count = count_of(world, item.slot);
        if (!count) {
          return;
        }
        total += *count;
      }
      nodes.push_back({{"path", path}, {"kind", kind_name(wire.kind)}, {"count", total}});
      for (const auto& entry :
           wire.items.empty() ? AttributeTypes() : world.plan().layout(wire.items[0].slot).attributes) {
        nodes.back()["attributes"].push_back(entry.first);
      }
      const auto node = world.graph().index.find(path);
      if (total == 0 && wire.kind == DataKind::points && wire.items.size() == 1 && node != world.graph().index.end() &&
          !world.graph().nodes[node->second].may_produce && std::ranges::count(world.graph().roots, node->second) > 0) {
        empty.push_back(wire.items[0].slot);
      }
    });
  }
  std::ranges::for_each(empty, [&](Slot slot) { warn_of_no_points(world.evaluator(), slot); });
  NodeTimes times = times_of(world);
  for (Json& node : nodes) {
    node["seconds"] = times[node["path"].get<std::string>()];
  }
  return nodes;
}

}  // namespace

Json whole_results(const OpenVersion& opened, const std::filesystem::path& folder,
                   const std::function<void(double)>& progress) {
  Json results = Json::object();
  if (!opened.source) {
    return results;
  }
  World& world = opened.world();
  const std::vector<Diagnostic> problems = problems_in([&] {
    if (world.settings().has_bounds()) {
      BuildRequest request = world.whole();
      request.progress = progress;
      const BuildTotals totals = world.build(request);
      results["instances"] = totals.instances;
      if (opened.problems.empty()) {
        results["digest"] = totals.digest.text();
        warn_of_orphans(world, request.region);
      }
    }
    results["nodes"] = node_results(world);
  });
  results["problems"] = problems_json(problems, folder);
  results["warnings"] = problems_json(world.evaluator().warnings(), folder);
  return results;
}

std::vector<std::string> nodes_in_scope(const OpenVersion& opened, const std::string& scope) {
  std::vector<std::string> paths;
  for (const std::string& path : opened.source ? sound_paths(opened.world()) : std::set<std::string>()) {
    if (path.starts_with(scope) && path.find('/', scope.size()) == std::string::npos) {
      paths.push_back(path);
    }
  }
  return paths;
}

bool recount(const OpenVersion& opened, const std::string& path, Json& results) {
  Json& nodes = results["nodes"];
  const auto node = std::ranges::find_if(nodes, [&](const Json& one) { return one["path"] == path; });
  if (node == nodes.end() || (*node)["kind"] != kind_name(DataKind::points)) {
    return false;
  }
  const Json before = (*node)["count"];
  problems_in([&] {
    World& world = opened.world();
    std::uint64_t total = 0;
    for (const Item& item : world.wire(path).items) {
      const Layout& layout = world.plan().layout(item.slot);
      if (overlap(world.settings().bounds, layout.extent).area() * layout.density > kMostRecounted) {
        return;
      }
      total += points_in_bounds(world, item.slot);
    }
    (*node)["count"] = total;
  });
  return (*node)["count"] != before;
}

Frame thumbnail_of(const OpenVersion& opened, std::uint64_t version, const std::string& path) {
  Frame frame;
  problems_in([&] {
    World& world = opened.world();
    const Wire wire = world.wire(path);
    if (wire.kind != DataKind::raster || wire.items.empty()) {
      return;
    }
    const Slot slot = wire.items[0].slot;
    const Region& bounds = world.settings().bounds;
    const Vec2 middle = world.settings().has_bounds() ? bounds.center() : Vec2();
    const SampleGrid grid = sample_grid(
        world.evaluator(), slot, affordable_region(world.plan().layout(slot), bounds, middle, kMostThumbnailSamples),
        kThumbnailAcross);
    const auto [low, high] = grid.range();
    std::vector<std::uint8_t> levels;
    for (std::int64_t row = grid.height - 1; row >= 0; --row) {
      for (const float value : std::span(grid.values).subspan(row * grid.width, grid.width)) {
        const double share = high > low ? (value - low) / (high - low) : std::clamp<double>(value, 0, 1);
        levels.push_back(static_cast<std::uint8_t>(std::round(255 * share)));
      }
    }
    Arrays arrays;
    frame = arrays.frame({{"kind", "thumbnail"},
                          {"version", version},
                          {"path", path},
                          {"width", grid.width},
                          {"height", grid.height},
                          {"levels", arrays.add(levels)},
                          {"low", low},
                          {"high", high}});
  });
  return frame;
}

}  // namespace croft::server
