#include "croft/algorithms/curves/box_tree.hpp"
#include "croft/algorithms/curves/cutting.hpp"
#include "croft/algorithms/ways/pads.hpp"
#include "croft/graph/local_content.hpp"
#include "croft/nodes/earthwork_settings.hpp"

namespace croft::nodes::flatten {
namespace {

using namespace earthwork;

constexpr Input<Points, Curves, Meshes> kUnder{
    "under",
    "The bounds of points, at their heights; closed curves, at their mean heights; or meshes, at their lowest points."};
constexpr Param<Metres> kMargin{"margin",
                                "Level ground all round. A negative one keeps inside.",
                                {.initial = 1, .min = -1000, .max = 1000, .unit = "m"}};
constexpr Param<Metres> kOffset{
    "offset", "Added to each pad's height.", {.initial = 0, .min = -1e4, .max = 1e4, .unit = "m"}};
constexpr Output<Raster> kPads{"pads", "A mask of the pads, with their margins."};

Curves pads_from(Setup& setup) {
  if (setup[kUnder].kind == DataKind::meshes) {
    return pads_under(setup.value<Meshes>(kUnder));
  }
  const auto curves = setup.value<Curves>(kUnder);
  Curves pads = level_pads(curves);
  if (pads.size() < curves.size()) {
    setup.warn(kUnder, "open curves are left out; close them, or use `carve`");
  }
  warn_if_heightless(setup, kUnder, pads, "lay them on it with a `drape` node");
  return pads;
}

BoxTree tree_of(const Curves& pads) {
  std::vector<BoxTree::Bounds> boxes(pads.size());
  for (std::size_t pad = 0; pad < pads.size(); ++pad) {
    for (const PathVertex& vertex : pads[pad].paths[0].vertices) {
      boxes[pad].box.include(vertex.position);
    }
  }
  return BoxTree(boxes);
}

Evaluate prepare(Setup& setup) {
  const PadStyle style{setup[kMargin], setup[kFalloff], setup[kOffset], setup[kMode]};
  const Metres reach = style.reach(setup[kTerrain].spacing);
  if (setup[kUnder].kind == DataKind::points) {
    setup.reach(kUnder, setup[kUnder].spill.size() + reach);
    return [style](Run& run) {
      give(run, kPads, flattened(run[kTerrain], footprints_of(std::get<Points>(run[kUnder])), style));
    };
  }
  const Curves pads = pads_from(setup);
  setup.depends_on(kUnder, shapes_within(pads, reach));
  return [=, tree = tree_of(pads)](Run& run) {
    std::vector<std::uint32_t> near;
    tree.near(run.region().grown(reach), [&](std::uint32_t pad) { near.push_back(pad); });
    give(run, kPads, flattened(run[kTerrain], pads.subset(near), style));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "flatten",
    .family = "Terrain shaping",
    .summary = "Levels pads of ground under buildings.",
    .reach = "the size of the points' bounds, `margin` and `falloff`",
    .pins = {kTerrain, kUnder, kMargin, kFalloff, kOffset, kMode, kHeight, kPads, kBanks},
    .example = R"(terrain = "@ground"
under = "@houses"
falloff = 4)",
    .prepare = prepare,
};

}  // namespace croft::nodes::flatten
