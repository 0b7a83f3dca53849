#include "croft/algorithms/curves/area_booleans.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::area_boolean {
namespace {

constexpr std::array<std::string_view, 3> kOperations{"union", "difference", "intersection"};

constexpr Input<Curves> kCurves{"curves", "Closed curves. The result has their heights and attributes."};
constexpr Choice<AreaOperation> kOperation{
    "operation",
    "`union` joins all that overlap. `difference` keeps of each what is outside `with`, and `intersection` what is "
    "inside.",
    kOperations};
constexpr Input<Curves> kWith{"with", "More closed curves.", {.otherwise = "none, which only `union` allows"}};
constexpr Output<Curves> kAreas{"curves", "Closed curves that run counter-clockwise, with their holes."};

Evaluate prepare(Setup& setup) {
  const AreaOperation operation = setup[kOperation];
  if (operation != AreaOperation::unite && !setup.given(kWith)) {
    setup.fail(kOperation, R"(this operation needs other areas; wire them to "with")");
  }
  // Ids and attributes come from `curves`. A union also has those of `with`.
  Layout& layout = setup[kAreas];
  layout.attributes = setup[kCurves].attributes;
  layout.path_attributes = setup[kCurves].path_attributes;
  if (operation == AreaOperation::unite && setup.given(kWith)) {
    setup.reading(kWith, [&] { layout.include(setup[kWith]); });
  }
  layout.origins = Origins(setup.salt());
  return [=, salt = setup.salt(), places = std::array{setup.place(kCurves), setup.place(kWith)}](Run& run) {
    std::array<Curves, 2> sides{run[kCurves], run.find<Curves>(kWith) != nullptr ? run[kWith] : Curves{}};
    for (std::size_t side = 0; side < sides.size(); ++side) {
      sides[side].rows.resalt(combine(salt, side));
      if (only_closed(sides[side]).size() < sides[side].size()) {
        run.warn({places[side], "an open curve bounds no area, and is left out; close it, or take its `outline`"});
      }
    }
    if (operation == AreaOperation::unite) {
      run.set(kAreas, united(std::get<Curves>(concatenate(DataKind::curves, std::array<Data, 2>{sides[0], sides[1]}))));
    } else {
      run.set(kAreas, clipped(sides[0], operation, sides[1]));
    }
  };
}

}  // namespace

extern const NodeType kType{
    .name = "area_boolean",
    .family = "Curves",
    .summary = "Joins areas, takes some from others, or keeps what they share.",
    .pins = {kCurves, kOperation, kWith, kAreas},
    .example = R"(curves = "@yard"
operation = "difference"
with = "@pond")",
    .prepare = prepare,
};

}  // namespace croft::nodes::area_boolean
