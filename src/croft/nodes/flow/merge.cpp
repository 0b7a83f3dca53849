#include "croft/graph/node.hpp"

namespace croft::nodes::merge {
namespace {

constexpr Input<Points, Table, Curves, Meshes> kInputs{"inputs", "A list of wires of one kind."};
constexpr Output<Points, Table, Curves, Meshes> kMerged{
    "merged",
    "One item, with the tags of all. An attribute is blank where it was missing. Ids stay, but for a wire that may "
    "repeat those of an earlier one."};

void route(Routing& routing) {
  const Wire& inputs = routing.input(kInputs);
  Wire merged = inputs;
  if (inputs.items.size() > 1) {
    merged.items = {{routing.path(), routing.join(inputs)}};
    for (const Item& item : inputs.items) {
      merged.items[0].tags.insert(item.tags.begin(), item.tags.end());
    }
  }
  routing.set(kMerged, std::move(merged));
}

}  // namespace

extern const NodeType kType{
    .name = "merge",
    .family = "Values and flow",
    .summary = "Joins items into one.",
    .pins = {kInputs, kMerged},
    .example = R"(inputs = ["@crowd", "@sown"])",
    .route = route,
};

}  // namespace croft::nodes::merge
