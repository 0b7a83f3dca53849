#include "croft/world/drawing/curve_kinds.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/world/drawing/earthworks.hpp"
#include "croft/world/drawing/palette.hpp"
#include "croft/world/drawing/placements.hpp"
#include "croft/world/merging/shared_worlds.hpp"
#include "croft/world/rules/planting.hpp"

namespace croft::drawing {
namespace {

CurveKind kind_named(const WrittenWorld& world, const std::string& name) {
  Texts known;
  for (const CurveKind& kind : curve_kinds(world)) {
    if (known.emplace_back(kind.name) == name) {
      return kind;
    }
  }
  return name.empty() ? CurveKind()
                      : throw Error(fmt::format("a curve cannot be {}; {}", in_quotes(name), suggest(name, known)));
}

// A fence that was drawn before there was a terrain comes to stand on it.
void ground_fences(RuleWriter& rules) {
  Texts floating;
  for (const WrittenNode& node : rules.world().main().nodes) {
    if ((has_type(&node, "fence") || has_type(&node, "stone_wall")) && node.type != nullptr &&
        node.type->find_setting("ground") != nullptr && node.body.find("ground") == nullptr) {
      floating.push_back(node.id);
    }
  }
  for (const std::string& name : rules.find_type("terrain") != nullptr ? floating : Texts()) {
    rules.set(name, "ground", rules.ground());
  }
}

FileView with_rules(const WrittenWorld& world, const FileView& files, const std::string& kind) {
  if (kind.empty() || !takers_of_tag(world, kind).empty()) {
    return files;
  }
  RuleWriter rules(world);
  rules.take(files);
  const bool had_terrain = rules.find_type("terrain") != nullptr;
  if (kind == "road") {
    add_road_rules(rules);
  } else if (kind == "river") {
    add_river_rules(rules);
  } else if (kind == "clearing") {
    add_open_ground(rules);
  } else if (const std::optional<Offer> offer = offer_of(world, kind)) {
    const std::string use = add_use_along(rules, *offer, kind, wire_from(rules.add_curves(kind + "_curves", {kind})));
    if (reshaped_ground_of(rules.node(use)) != nullptr) {
      clear_ways(rules, kind);
    }
  }
  if (!had_terrain) {
    ground_fences(rules);
  }
  return rules.files();
}

}  // namespace

std::vector<const WrittenNode*> takers_of_tag(const WrittenWorld& world, const std::string& tag) {
  std::vector<const WrittenNode*> takers;
  for (const WrittenNode& node : world.main().nodes) {
    if (!has_type(&node, "curve_files") || std::ranges::count(texts_of(node.body.find("tags")), tag) == 0) {
      continue;
    }
    const Setting* path = node.body.find("path");
    const std::filesystem::path folder =
        node.file().parent_path() / (utf8_path(path != nullptr ? path->text : "curves")) / "";
    const auto only_clears = [&](const WrittenNode* reader) {
      return has_type(reader, kOpenGround) && source_at(world, *reader, "ways") == &node;
    };
    if (folder.lexically_normal() == world.folder() / "curves" / "" &&
        !std::ranges::all_of(readers_of(world, node.id), only_clears)) {
      takers.push_back(&node);
    }
  }
  return takers;
}

std::vector<CurveKind> curve_kinds(const WrittenWorld& world) {
  std::vector<CurveKind> kinds{
      {"road", "Graded, cut into the ground and paved. It bridges rivers.", 5, true, true},
      {"river", "Flows downhill, in a channel of its own.", 8, true, true},
      {"clearing", "No plants grow inside it, or along it if it is open.", 8, true, true},
  };
  const auto add = [&](CurveKind kind) {
    if (std::ranges::count(kinds, kind.name, &CurveKind::name) == 0) {
      kinds.push_back(std::move(kind));
    }
  };
  for (const Offer& offer : offers_in(world)) {
    const bool is_built = offer.type == "fence" || offer.type == "stone_wall";
    if (offer.takes == Offer::Takes::curve) {
      add({offer.type, offer.doc, is_built ? 0.0 : 5.0, !is_built, offer.is_preset && !is_built});
    }
  }
  const std::vector<Placed> placed = placed_in(world);
  for (const WrittenNode& node : world.main().nodes) {
    for (const std::string& tag : has_type(&node, "curve_files") ? texts_of(node.body.find("tags")) : Texts()) {
      if (std::ranges::count(placed, tag, &Placed::name) == 0 && !takers_of_tag(world, tag).empty()) {
        add({tag, "This world has rules of its own for it."});
      }
    }
  }
  return kinds;
}

Made draw_curve(const WrittenWorld& world, NewCurve curve, const std::string& kind) {
  const CurveKind usual = kind_named(world, kind);
  if (curve.name.empty()) {
    const Vec3 start = curve.through.empty() ? Vec3() : curve.through[0];
    curve.name = free_curve_name(world, merging::name_for_place(world, kind.empty() ? "curve" : kind, start));
  }
  curve.width = kind == "clearing" && curve.closed ? 0 : usual.width;
  curve.smooth = usual.smooth;
  curve.tags.assign(kind.empty() ? 0 : 1, kind);
  return {with_rules(world, write_curve(world, curve), kind), {curve.name}};
}

FileView set_curve_kind(const WrittenWorld& world, const DrawnCurve& curve, const std::string& kind) {
  const CurveKind usual = kind_named(world, kind);
  const std::vector<CurveKind> kinds = curve_kinds(world);
  Texts tags = curve.tags();
  std::erase_if(tags, [&](const std::string& tag) { return std::ranges::count(kinds, tag, &CurveKind::name) > 0; });
  tags.insert(tags.begin(), kind.empty() ? 0 : 1, kind);
  const WrittenWorld tagged(world.file(), set_curve_tags(world, curve, tags));
  const auto is_wide = [](const PathVertex& vertex) { return vertex.left_width + vertex.right_width > 0; };
  const bool needs_width = usual.width > 0 && !(kind == "clearing" && curve.shape.closed()) &&
                           std::ranges::none_of(curve.shape.paths[0].vertices, is_wide);
  return with_rules(
      world,
      needs_width ? set_curve_key(tagged, drawn_curve(tagged, curve.name), "width", Setting::of_number(usual.width))
                  : tagged.files(),
      kind);
}

}  // namespace croft::drawing
