#include "croft/world/drawing/placements.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/world/drawing/curve_edits.hpp"
#include "croft/world/drawing/palette.hpp"
#include "croft/world/edits/node_edits.hpp"

namespace croft::drawing {
namespace {

// Null unless it is a `points` node with one place, in plain numbers.
const Setting* only_place_of(const WrittenNode* node) {
  const Setting* list = has_type(node, "points") ? node->body.find("at") : nullptr;
  const Setting* at = list != nullptr && list->items.size() == 1 ? list->items[0].find("at") : nullptr;
  return at != nullptr && at->items.size() >= 2 && std::ranges::all_of(at->items, &Setting::is_number) ? at : nullptr;
}

bool gives_drawn_curves(const WrittenNode* node) { return has_type(node, "curve_files") || has_type(node, "curve"); }

std::optional<Placed> placed_by(const WrittenWorld& world, const WrittenNode& node) {
  if (node.role == WrittenNode::Role::layer) {
    const WrittenNode* area = source_at(world, node, "area");
    const WrittenNode* network = world.main().find(node.network);
    return node.path[0] == "placements" && network != nullptr
               ? std::optional(Placed{node.id, network->text_of("type"), true, {}, area != nullptr ? area->id : ""})
               : std::nullopt;
  }
  const WrittenNode* use = has_type(&node, "copy_points") ? source_at(world, node, "source") : &node;
  const auto offer = use != nullptr ? offer_of(world, use->text_of("type")) : std::nullopt;
  const WrittenNode* source = offer ? source_at(world, node, use != &node ? "targets" : offer->input) : nullptr;
  source = has_type(source, "set_along") ? source_at(world, *source, "curves") : source;
  const Setting* at = only_place_of(source);
  if (!offer || (at == nullptr && !gives_drawn_curves(source))) {
    return std::nullopt;
  }
  Placed placed{node.id, offer->type, false, {use->id}, source->id};
  if (at != nullptr) {
    placed.site = Vec3{at->items[0].number, at->items[1].number, at->items.size() > 2 ? at->items[2].number : 0};
  }
  for (const WrittenNode* reader : readers_of(world, node.id)) {
    if (has_type(reader, "spawn") && reader->body.find("assets") != nullptr) {
      placed.nodes.push_back(reader->id);
    }
  }
  return placed;
}

Placed placed_named(const WrittenWorld& world, const std::string& name) {
  const std::optional<Placed> placed = placed_by(world, world.main().node(name));
  return placed ? *placed : throw Error(fmt::format("{} is no placement; change it in the graph", in_quotes(name)));
}

// Adds the sources that nothing else reads, of the kinds that placing makes.
void add_own_sources(const WrittenWorld& world, const WrittenNode& node, Texts& gone) {
  for (const Mention& wire : node.mentions) {
    const WrittenNode* source = wire.is_wire() ? world.main().find(wire.name) : nullptr;
    const bool serves = has_type(source, "curve_files") || has_type(source, "set_along") ||
                        only_place_of(source) != nullptr || (has_type(&node, "copy_points") && source != nullptr);
    if (serves && readers_of(world, source->id).size() == 1 && std::ranges::count(gone, source->id) == 0) {
      gone.push_back(source->id);
      add_own_sources(world, *source, gone);
    }
  }
}

Texts nodes_that_go_with(const WrittenWorld& world, const std::string& name) {
  Texts gone{name};
  for (const WrittenNode* reader : readers_of(world, name)) {
    if ((!has_type(reader, "spawn") && !has_type(reader, "output_mesh")) || reader->mentions.size() > 1 ||
        !readers_of(world, reader->id).empty()) {
      throw Error(fmt::format("{} reads {}; take that wire away first", in_quotes(reader->id), in_quotes(name)));
    }
    gone.push_back(reader->id);
  }
  add_own_sources(world, world.main().node(name), gone);
  return gone;
}

void release_curves(RuleWriter& rules, const std::string& tag) {
  for (const DrawnCurve& curve : drawn_curves(rules.world())) {
    if (Texts tags = curve.tags(); !curve.is_node() && std::erase(tags, tag) > 0) {
      rules.take(tags.empty() && curve.name.starts_with(tag + "_outline") ? delete_curve(rules.world(), curve)
                                                                          : set_curve_tags(rules.world(), curve, tags));
    }
  }
}

}  // namespace

std::vector<Placed> placed_in(const WrittenWorld& world) {
  std::vector<Placed> all;
  for (const WrittenNode& node : world.main().nodes) {
    if (std::optional<Placed> placed = placed_by(world, node)) {
      all.push_back(std::move(*placed));
    }
  }
  return all;
}

std::vector<std::string> curves_given_by(const WrittenNode& source, const std::vector<DrawnCurve>& curves) {
  const Texts wanted = has_type(&source, "curve_files") ? texts_of(source.body.find("tags")) : Texts();
  Texts names;
  for (const DrawnCurve& curve : curves) {
    const Texts tags = curve.tags();
    if (curve.is_node() ? curve.name == "@" + source.id : std::ranges::find_first_of(tags, wanted) != tags.end()) {
      names.push_back(curve.name);
    }
  }
  return names;
}

FileView move_placed(const WrittenWorld& world, const std::string& name, Vec3 at) {
  const Placed placed = placed_named(world, name);
  if (!placed.site) {
    throw Error(fmt::format("{} lies on curves; move those", in_quotes(name)));
  }
  Draft draft(world.files());
  world.main().node(placed.source).set(draft, {"at", "0", "at"}, written_place(at));
  return draft.finished();
}

FileView remove_placed(const WrittenWorld& world, const std::string& name) {
  placed_named(world, name);
  RuleWriter rules(world);
  const WrittenNode& node = world.main().node(name);
  if (const Pin* reshaped = reshaped_ground_of(node)) {
    if (const Mention* before = wire_at(node, std::string(reshaped->name))) {
      rules.rewire(wire_from(name, reshaped->name), wire_from(before->name, before->member));
    }
  }
  rules.take(delete_nodes(rules.world(), rules.world().main(), nodes_that_go_with(rules.world(), name), {}));
  release_curves(rules, name);
  return rules.files();
}

}  // namespace croft::drawing
