#include "croft/graph/node.hpp"

namespace croft::nodes::tag {
namespace {

constexpr AnyInput kInputs{"inputs", "A wire, or a list of wires of one kind."};
constexpr Param<Texts> kAdd{"add", "Tags to give every item.", {.otherwise = "none"}};
constexpr Param<Texts> kRemove{"remove", "Tags to take away first.", {.otherwise = "none"}};
constexpr AnyOutput kTagged{"tagged", "The same items. Their tags stay with all that is made of them."};

void route(Routing& routing) {
  Wire wire = routing.input(kInputs);
  for (Item& item : wire.items) {
    for (const std::string& name : routing.value_or(kRemove, {})) {
      item.tags.erase(name);
    }
    for (const std::string& name : routing.value_or(kAdd, {})) {
      item.tags.insert(name);
    }
  }
  routing.set(kTagged, std::move(wire));
}

}  // namespace

extern const NodeType kType{
    .name = "tag",
    .family = "Values and flow",
    .summary = "Tags whole items, so that `filter_by_tag` can find them in a list.",
    .pins = {kInputs, kAdd, kRemove, kTagged},
    .example = R"(inputs = "@crowd"
add = ["trees", "tall"])",
    .route = route,
};

}  // namespace croft::nodes::tag
