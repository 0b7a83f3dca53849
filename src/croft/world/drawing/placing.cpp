#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "croft/core/spelling.hpp"
#include "croft/world/drawing/curve_edits.hpp"
#include "croft/world/drawing/palette.hpp"
#include "croft/world/drawing/placements.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/merging/shared_worlds.hpp"
#include "croft/world/rules/planting.hpp"

namespace croft::drawing {
namespace {

constexpr Metres kSoftEdge = 4;

std::string placement_name(const RuleWriter& rules, const Drop& drop) {
  const std::vector<DrawnCurve> curves = drawn_curves(rules.world());
  return free_name(
      merging::name_for_place(rules.world(), simple_name(drop.type), drop.at) + "_1", [&](const std::string& name) {
        const auto has_tag = [&](const DrawnCurve& curve) { return std::ranges::count(curve.tags(), name) > 0; };
        return free_node_name(rules.world(), name) != name || std::ranges::any_of(curves, has_tag);
      });
}

NewCurve circle_for(const WrittenWorld& world, const Drop& drop, const std::string& name) {
  NewCurve circle{.name = free_curve_name(world, name + "_outline"), .closed = true, .smooth = true, .tags = {name}};
  const double half = std::sqrt(0.5);
  for (const auto [x, y] : std::to_array<Vec2>(
           {{1, 0}, {half, half}, {0, 1}, {-half, half}, {-1, 0}, {-half, -half}, {0, -1}, {half, -half}})) {
    circle.through.push_back(drop.at + Vec3{x, y, 0} * drop.radius);
  }
  return circle;
}

Setting curves_for(RuleWriter& rules, const Drop& drop, const Offer& offer, const std::string& name) {
  if (drop.curve.empty()) {
    NewCurve circle = circle_for(rules.world(), drop, name);
    circle.width = offer.takes == Offer::Takes::curve ? 4 : 0;
    rules.take(write_curve(rules.world(), circle));
  } else if (const DrawnCurve curve = drawn_curve(rules.world(), drop.curve); curve.is_node()) {
    return wire_from(curve.name.substr(1));
  } else {
    Texts tags = curve.tags();
    tags.push_back(name);
    rules.take(set_curve_tags(rules.world(), curve, tags));
  }
  return wire_from(rules.add_curves(name + "_curves", {name}));
}

std::string network_for(RuleWriter& rules, const Offer& offer) {
  const WrittenNode* network = find_network(rules.world(), offer.type, offer.input);
  return network != nullptr ? network->id : add_use(rules, offer, offer.type, prepare_network(rules, offer.input));
}

void add_placement(RuleWriter& rules, const Setting& placement) {
  Draft draft(rules.files());
  TomlText& text = draft.text(rules.world().file());
  if (const Setting* list = text.find({"placements"})) {
    text.change({{{"placements", std::to_string(list->items.size())}, placement}});
  } else {
    text.append("[[placements]]\n" + toml_lines(placement));
  }
  rules.take(draft.finished());
}

// With a name, the point keeps its id when it moves.
Setting site_for(RuleWriter& rules, const Drop& drop, const std::string& name) {
  const Setting point{.items = {keyed("at", written_place(drop.at)), keyed("name", Setting::of_text("site"))}};
  std::vector<Setting> settings{keyed("at", {.kind = Setting::Kind::list, .items = {point}})};
  if (rules.find_type("terrain") != nullptr) {
    settings.push_back(keyed("surface", rules.ground()));
  }
  return wire_from(rules.add(name + "_site", "points", settings));
}

}  // namespace

Made place(const WrittenWorld& world, const Drop& drop) {
  const std::optional<Offer> offer = offer_of(world, drop.type);
  if (!offer) {
    throw Error(fmt::format("{} takes no area, curve or point; add it in the graph", in_quotes(drop.type)));
  }
  RuleWriter rules(world);
  const std::string name = placement_name(rules, drop);
  if (offer->takes == Offer::Takes::area) {
    const Setting area = keyed("area", curves_for(rules, drop, *offer, name));
    const std::string network = network_for(rules, *offer);
    Setting placement{.items = {text_setting("name", name), text_setting("network", network), area,
                                keyed("edge", Setting::of_number(std::min(kSoftEdge, drop.radius / 2)))}};
    if (!planting_mask_of(rules.world(), rules.node(network)).empty()) {
      placement.items.push_back(text_setting("group", kCoverGroup));
    }
    add_placement(rules, placement);
  } else if (offer->takes == Offer::Takes::curve) {
    add_use_along(rules, *offer, name, curves_for(rules, drop, *offer, name));
    if (reshaped_ground_of(rules.node(name)) != nullptr && !drop.curve.starts_with('@')) {
      clear_ways(rules, name);
    }
  } else {
    const std::string input = offer->takes == Offer::Takes::point ? offer->input : "targets";
    add_use(rules, *offer, name, {keyed(input, site_for(rules, drop, name))});
  }
  return {rules.files(), {name}};
}

}  // namespace croft::drawing
