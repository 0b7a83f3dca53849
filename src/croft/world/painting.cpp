#include "croft/world/painting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "croft/core/float_mode.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/nodes/brushed_raster.hpp"
#include "croft/world/merging/shared_worlds.hpp"

namespace croft {
namespace {

// At 64 KiB each, all held until they are saved.
constexpr std::size_t kMostBrushedTiles = 4096;
constexpr double kLargestBrushValue = 1e6;
constexpr std::string_view kLayerPaintNode = "/painted";

// The node that a brush works on.
struct Canvas {
  World& world;
  std::string name;
  bool is_layer = false;
  TileFolder folder;
  std::optional<Slot> base;
  /// The step that lays its tiles on the base.
  std::size_t step = 0;

  // With its tiles, on their lattice.
  Raster shown(const Window& window) const {
    if (!base) {
      return with_tiles(filled_raster(window), folder, [](const Diagnostic&) {});
    }
    const Metres spacing = world.plan().layout(*base).spacing;
    const Window read = spacing == window.spacing ? window : Window::around(window.region(), spacing);
    return with_tiles(sample_on(std::get<Raster>(world.evaluator().read(*base, read.region())), window), folder,
                      [](const Diagnostic&) {});
  }
};

[[noreturn]] void refuse_target(const Graph& graph, std::string_view target) {
  std::vector<std::string> names;
  for (const GraphNode& node : graph.nodes) {
    if (node.type != nullptr && (node.type->name == "paint" || node.type->name == "sculpt")) {
      names.push_back(node.name.substr(0, node.name.rfind(kLayerPaintNode)));
    }
  }
  const bool exists = graph.index.contains(target);
  throw Error(fmt::format(
      "{} is not a layer, a paint node or a sculpt node; {}", in_quotes(target),
      std::ranges::count(names, target) > 0 ? "it is bypassed or looped, so turn that off or name one of its runs"
      : exists || names.empty() ? fmt::format(R"(add a node with type = "paint" or "sculpt"{}, and brush that)",
                                              exists ? fmt::format(R"( and base = "@{}")", target) : "")
                                : suggest(target, names)));
}

Canvas canvas_of(World& world, const FileView& files, std::string_view target) {
  target.remove_prefix(target.starts_with('@') ? 1 : 0);
  const Graph& graph = world.graph();
  const std::string of_layer = std::string(target) + std::string(kLayerPaintNode);
  const std::string node = graph.index.contains(of_layer) ? of_layer : std::string(target);
  if (!graph.index.contains(node) && node.find_first_of("/[") == std::string::npos) {
    refuse_target(graph, target);
  }
  const Wire wire = world.wire(node);
  const Step* step =
      wire.items.size() == 1 ? &world.plan().steps[world.plan().unpatched(wire.items[0].slot).step] : nullptr;
  // A node that only hands its input on has no step of its own, and the brush must not fall through to that input.
  const bool own = step != nullptr && (step->node == node || step->node.starts_with(node + "/"));
  const auto* work = own ? step->evaluate.target<BrushedRaster>() : nullptr;
  if (work == nullptr) {
    refuse_target(graph, target);
  }
  const std::size_t input = step->input_index(*work->base);
  return {world,
          std::string(target),
          node == of_layer,
          TileFolder(files, work->folder.path(), work->folder.is_sculpted()),
          input < step->inputs.size() ? std::optional(step->inputs[input].from) : std::nullopt,
          world.plan().unpatched(wire.items[0].slot).step};
}

bool is_made_from(const Canvas& canvas, const std::string& node) {
  canvas.world.products();
  const std::deque<Step>& steps = canvas.world.plan().steps;
  std::vector<bool> follows(steps.size());
  for (std::size_t index = canvas.step; index < steps.size(); ++index) {
    follows[index] = index == canvas.step || std::ranges::any_of(steps[index].inputs, [&](const Link& link) {
                       return static_cast<bool>(follows[link.from.step]);
                     });
    if (follows[index] && steps[index].node == node) {
      return true;
    }
  }
  return false;
}

// The baked rasters that stand in for the canvas there, or for something made from it.
std::vector<Diagnostic> bakes_over(const Canvas& canvas, const Region& touched) {
  std::vector<Diagnostic> found;
  for (const auto& [node, bakes] : *canvas.world.settings().bakes) {
    for (const Bake& bake : bakes) {
      if (std::holds_alternative<Raster>(bake.data) && !overlap(bake.region, touched).empty() &&
          is_made_from(canvas, node)) {
        found.push_back(
            {bake.where,
             fmt::format("{} is baked under the brush, so the stroke does not show there until this file is deleted",
                         in_quotes(node))});
      }
    }
  }
  return found;
}

void require_within(std::string_view what, double number, double low, double high, std::string_view more = "") {
  if (std::isnan(number) || number < low || number > high) {
    throw Error(fmt::format("the brush's {} is {}; give a number from {} to {}{}", what, number, low, high, more));
  }
}

void check_shape(const Brush& brush) {
  if (brush.through.empty()) {
    throw Error("the brush has no place; give one for a dab, or several for a stroke");
  }
  for (const Vec2 place : brush.through) {
    require_within("x", place.x, -kWorldLimit, kWorldLimit);
    require_within("y", place.y, -kWorldLimit, kWorldLimit);
  }
  require_within("radius", brush.radius, 0.001, 1e6);
  require_within("strength", brush.strength, 0, 1, R"(; "value" says how far a brush raises or lowers)");
  require_within("falloff", brush.falloff, 0, 1, ", which is a share of the radius");
}

// What the folder holds, or will.
TileFormat format_for(const Canvas& canvas, BrushKind kind) {
  const bool lays_ids = kind == BrushKind::id;
  const Holds fresh = canvas.folder.is_sculpted()    ? Holds::offsets
                      : lays_ids && !canvas.is_layer ? Holds::ids
                                                     : Holds::mask;
  const TileFormat format = canvas.folder.format().value_or(TileFormat{fresh, canvas.world.settings().spacing});
  if (kind != BrushKind::erase && lays_ids != (format.holds == Holds::ids)) {
    throw Error(lays_ids ? fmt::format("{} is {}, and takes no ids; give them a paint node of their own",
                                       in_quotes(canvas.name), format.holds == Holds::mask ? "a mask" : "sculpted")
                         : fmt::format("{} holds ids, which are never blended; use the brush id or erase",
                                       in_quotes(canvas.name)));
  }
  return format;
}

std::optional<double> value_for(const Canvas& canvas, const Brush& brush) {
  const auto [holds, spacing] = *canvas.folder.format();
  const std::string_view name = kBrushNames[static_cast<std::size_t>(brush.kind)];
  if (brush.kind == BrushKind::erase || brush.kind == BrushKind::smooth) {
    if (brush.value) {
      throw Error(fmt::format("the brush {} takes no value; use its strength", name));
    }
    return std::nullopt;
  }
  if (brush.kind == BrushKind::flatten && !brush.value) {
    const auto [x, y] = brush.through[0];
    const double level = sample(canvas.shown(Window::around({x, y, x, y}, spacing)), {&x, 1}, {&y, 1})[0];
    return holds == Holds::mask ? std::clamp(level, 0.0, 1.0) : level;
  }
  if (!brush.value && (holds == Holds::ids || (holds == Holds::offsets && brush.kind == BrushKind::paint))) {
    throw Error(holds == Holds::ids ? "the brush id needs a value; give the id, from 0 to 255"
                                    : fmt::format("{} is sculpted, so the brush paint needs a value; give the height, "
                                                  "or use the brush raise, lower, flatten or smooth",
                                                  in_quotes(canvas.name)));
  }
  const double value = brush.value.value_or(1);
  if (holds == Holds::offsets) {
    require_within("value", value, -kLargestBrushValue, kLargestBrushValue);
  } else if (holds == Holds::mask) {
    require_within("value", value, 0, 1, "; for other numbers, use the brush id or a sculpt node");
  } else if (value != std::floor(value) || value < 0 || value > Coat::kMostId) {
    throw Error(fmt::format("the id is {}; give a whole number from 0 to {}", value, Coat::kMostId));
  }
  return value;
}

struct Visit {
  std::vector<Leg> legs;
  Window samples;
};

// The tiles that the brush comes near. They are found by halving, so a long slanting leg costs only its length.
void visit_tiles(const Leg& leg, Metres radius, const Window& samples, std::map<TileIndex, Visit>& visits) {
  const Region region = samples.region();
  const Metres reach = radius + length(Vec2{region.width(), region.height()}) / 2;
  if (leg.squared_distance(region.center()) > reach * reach) {
    return;
  }
  const Window tiles = tiles_holding(samples);
  if (tiles.width() > 1 || tiles.height() > 1) {
    Window first = samples;
    Window second = samples;
    if (tiles.width() > tiles.height()) {
      first.east = second.west = (tiles.west + tiles.width() / 2) * kBrushTileSide;
    } else {
      first.north = second.south = (tiles.south + tiles.height() / 2) * kBrushTileSide;
    }
    visit_tiles(leg, radius, first, visits);
    visit_tiles(leg, radius, second, visits);
    return;
  }
  Visit& visit = visits.try_emplace({tiles.west, tiles.south}, Visit{{}, samples}).first->second;
  visit.legs.push_back(leg);
  visit.samples = Window::within(hull(visit.samples.region(), region), samples.spacing);
  if (visits.size() > kMostBrushedTiles) {
    throw Error(
        fmt::format("the brush covers more than {} tiles; make it smaller, or change the base for so wide an area",
                    kMostBrushedTiles));
  }
}

std::map<TileIndex, Visit> visits_of(const Brush& brush, Metres spacing) {
  std::map<TileIndex, Visit> visits;
  const std::size_t last = brush.through.size() - 1;
  for (std::size_t index = 0; index < std::max<std::size_t>(last, 1); ++index) {
    const Leg leg{brush.through[index], brush.through[std::min(index + 1, last)]};
    visit_tiles(leg, brush.radius, leg.samples_within(brush.radius, spacing), visits);
  }
  return visits;
}

}  // namespace

Brushed apply_brush(World& world, std::string_view target, const Brush& brush) {
  return apply_brush(world, world.settings().files, target, brush);
}

Brushed apply_brush(World& world, const FileView& files, std::string_view target, const Brush& brush) {
  const StandardFloatMode mode;
  check_shape(brush);
  Canvas canvas = canvas_of(world, files, target);
  const auto [holds, spacing] = format_for(canvas, brush.kind);
  canvas.folder.start({holds, spacing});
  Brush settled = brush;
  settled.value = value_for(canvas, brush);
  settled.falloff = holds == Holds::ids ? 0 : brush.falloff;
  const std::optional<int> margin = brush_margin(settled, holds, spacing);

  // Every tile reads the canvas as it was before the brush, so that no seam shows between them.
  TileFolder after = canvas.folder;
  const bool keeps_blank = merging::is_shared_world(files, world.folder());
  Brushed brushed{.folder = after.path(), .value = settled.value};
  for (const auto& [index, visit] : visits_of(settled, spacing)) {
    const auto old = canvas.folder.tile(index);
    const Marks before = old ? old->marks : Marks(kBrushTileSize, 0);
    Marks marks = buffer_of<Mark>(before);
    brush_marks(settled, holds, brush_weights(settled, visit.legs, visit.samples),
                margin ? canvas.shown(visit.samples.grown(*margin)) : Raster(), index.samples(spacing), marks);
    if (!std::ranges::equal(marks, before)) {
      after.put(index, marks, keeps_blank ? TileFolder::Blank::kept : TileFolder::Blank::deleted);
      ++brushed.tiles;
      brushed.touched = hull(brushed.touched, visit.samples.region().grown(spacing + world.settings().spacing));
    }
  }
  brushed.files = after.changed_files();
  brushed.is_layer = canvas.is_layer;
  brushed.warnings = bakes_over(canvas, brushed.touched);
  return brushed;
}

Brushed apply_brushes(World& world, const FileView& files, std::string_view target, std::span<const Brush> brushes) {
  Brushed all{.files = files};
  for (Brush brush : brushes) {
    brush.value = brush.value ? brush.value : all.value;
    Brushed next = apply_brush(world, all.files, target, brush);
    next.touched = hull(next.touched, all.touched);
    next.tiles = std::max(next.tiles, all.tiles);
    all = std::move(next);
  }
  return all;
}

bool is_same_canvas(const World& one, const World& other, std::string_view target) {
  const auto written = [&](const World& world) -> std::optional<Signature> {
    const Graph& graph = world.graph();
    auto found = graph.index.find(std::string(target) + std::string(kLayerPaintNode));
    found = found != graph.index.end() ? found : graph.index.find(target.substr(0, target.find_first_of("/[")));
    if (found == graph.index.end() || graph.nodes[found->second].type == nullptr) {
      return std::nullopt;
    }
    const GraphNode& node = graph.nodes[found->second];
    Signature signature =
        Signature().add_text(node.name).add_text(node.type->name).add_number(world.settings().spacing);
    for (const auto& [pin, setting] : node.settings) {
      signature.add_text(pin->name).add(setting.hash());
    }
    return signature;
  };
  return written(one) && written(one) == written(other);
}

bool is_hidden_layer(World& world, std::string_view target, std::span<const Vec2> places) {
  const std::string painted = std::string(target) + std::string(kLayerPaintNode);
  const auto value = [&](std::string_view node, Vec2 place) {
    return world.value_at(world.wire(node).items.at(0).slot, place);
  };
  return world.graph().index.contains(painted) && std::ranges::all_of(places, [&](Vec2 place) {
           return value(target, place) == 0 && value(painted, place) > 0;
         });
}

void warn_of_unread_tiles(World& world) {
  namespace fs = std::filesystem;
  std::set<fs::path> read;
  std::error_code ignored;
  for (const Step& step : world.plan().steps) {
    if (const auto* work = step.evaluate.target<BrushedRaster>()) {
      read.insert(fs::weakly_canonical(work->folder.path() / "tiles.toml", ignored));
    }
  }
  for (const char* kind : {"paint", "sculpt"}) {
    for (const fs::path& folder : fs::directory_iterator(world.folder() / utf8_path(kind), ignored)) {
      if (const fs::path file = folder / "tiles.toml";
          fs::exists(file, ignored) && !read.contains(fs::weakly_canonical(file, ignored))) {
        world.evaluator().warn(
            {{utf8(file)}, "no layer or node reads this folder; if one was renamed, rename the folder too"});
      }
    }
  }
}

}  // namespace croft
