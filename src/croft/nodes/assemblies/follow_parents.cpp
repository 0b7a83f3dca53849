#include "croft/algorithms/points/hierarchy.hpp"
#include "croft/graph/node.hpp"
#include "croft/graph/spill_guard.hpp"

namespace croft::nodes::follow_parents {
namespace {

// Together, because a parent and its child may have gone into different items.
constexpr Input<Points> kPoints{
    "points", "Parts of assemblies, after any edits that keep their ids.", {.items = Items::together}};
constexpr Input<Points> kOriginal{"original", "The same before the edits."};
constexpr Output<Points> kResult{"points", "Those that have all their ancestors, moved with them."};

Evaluate prepare(Setup& setup) {
  const Layout& edited = setup[kPoints];
  const Layout& original = setup[kOriginal];
  if (!edited.extent.empty() && !original.extent.empty() && !edited.origins.may_share_ids(original.origins)) {
    setup.fail(kOriginal,
               R"(none of "points" can be among "original"; wire the node that they were edited from, and put any )"
               "`spawn` after this node");
  }
  setup.same_anchors(kOriginal);
  const SpillGuard guard(setup, setup[kResult], {.moves = true, .scales = true});
  return [guard](Run& run) {
    const Points& points = run[kPoints];
    Followed followed = follow_ancestors(points, run[kOriginal]);
    Points before;
    for (const Field axis : {Field::x, Field::y}) {
      before[axis] = points[axis].subset(followed.rows);
    }
    guard.check(before, followed.points);
    run.set(kResult, std::move(followed.points));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "follow_parents",
    .family = "Assemblies",
    .summary = "Makes children vanish with a dropped ancestor, and follow one that was moved, turned or scaled.",
    .pins = {kPoints, kOriginal, kMaxSpill, kResult},
    .example = R"(points = "@shaken_saplings"
original = "@saplings"
max_spill = 20)",
    .prepare = prepare,
};

}  // namespace croft::nodes::follow_parents
