#include "croft/graph/node.hpp"
#include "croft/nodes/written_curves.hpp"

namespace croft::nodes::curve {
namespace {

using namespace written_curves;

constexpr Output<Curves> kCurve{"curves", "One curve."};

Evaluate prepare(Setup& setup) {
  WrittenCurve written{.id = mix(setup.salt())};
  for (const Pin* pin : std::initializer_list<const Pin*>{&kThrough, &kClosed, &kSmooth, &kWidth, &kLeftWidth,
                                                          &kRightWidth, &kRoll, &kHoles, &kTags, &kAttributes}) {
    if (setup.given(*pin)) {
      written.keys.items.emplace_back(setup.setting(*pin)).key = pin->name;
    }
  }
  std::vector<Diagnostic> warnings;
  Curves curves = curves_from({&written, 1}, warnings);
  for (const Diagnostic& warning : warnings) {
    setup.now().warn(warning);
  }
  return setup.give({std::move(curves)});
}

}  // namespace

extern const NodeType kType{
    .name = "curve",
    .family = "Curves",
    .summary = "A straight or smooth curve through listed points.",
    .pins = {kThrough, kClosed, kSmooth, kWidth, kLeftWidth, kRightWidth, kRoll, kHoles, kTags, kAttributes, kCurve},
    .example = R"(through = [[0, 0, 0], { at = [20, 5, 1], width = 6, roll = 5 }, [30, 25, 2]]
smooth = true
width = 4
tags = ["road"])",
    .prepare = prepare,
};

}  // namespace croft::nodes::curve
