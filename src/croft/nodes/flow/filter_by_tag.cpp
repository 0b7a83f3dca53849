#include <fmt/format.h>

#include <algorithm>

#include "croft/graph/node.hpp"

namespace croft::nodes::filter_by_tag {
namespace {

enum class Match { any, all };
constexpr std::array<std::string_view, 2> kMatches{"any", "all"};

constexpr AnyInput kInputs{"inputs", "A wire, or a list of wires of one kind."};
constexpr Param<Texts> kTags{"tags", "The tags to look for. An item's name counts as one."};
constexpr Choice<Match> kMatch{"match", "How many of them an item needs.", kMatches};
constexpr AnyOutput kPassed{"passed", "The items that have them."};
constexpr AnyOutput kRest{"rest", "The others."};

void route(Routing& routing) {
  const Wire& wire = routing.input(kInputs);
  const Texts wanted = routing[kTags];
  Wire passed{wire.kind};
  Wire rest{wire.kind};
  std::set<std::string> known;
  for (const Item& item : wire.items) {
    const auto has = [&](const std::string& name) { return item.name == name || item.tags.contains(name); };
    const bool passes =
        routing[kMatch] == Match::all ? std::ranges::all_of(wanted, has) : std::ranges::any_of(wanted, has);
    (passes ? passed : rest).items.push_back(item);
    known.insert(item.name);
    known.insert(item.tags.begin(), item.tags.end());
  }
  if (passed.items.empty() && !wire.items.empty()) {
    routing.warn(kTags, fmt::format("no item passes; their names and tags are {}. For tags that are attributes, as "
                                    "those of curves and assemblies are, use `filter`",
                                    fmt::join(known, ", ")));
  }
  routing.set(kPassed, std::move(passed));
  routing.set(kRest, std::move(rest));
}

}  // namespace

extern const NodeType kType{
    .name = "filter_by_tag",
    .family = "Values and flow",
    .summary = "Keeps the items that have a tag.",
    .pins = {kInputs, kTags, kMatch, kPassed, kRest},
    .example = R"(inputs = ["@crowd", "@by_kind"]
tags = "pine")",
    .route = route,
};

}  // namespace croft::nodes::filter_by_tag
