#include "croft/algorithms/curves/area_booleans.hpp"
#include "croft/algorithms/curves/outlines.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::outline {
namespace {

enum class Shape { automatic, corridor };
constexpr std::array<std::string_view, 2> kShapes{"auto", "corridor"};
enum class Corners { round, sharp };
constexpr std::array<std::string_view, 2> kCornerNames{"round", "sharp"};

constexpr Input<Curves> kCurves{"curves", "What to draw round."};
constexpr Param<Metres> kMargin{
    "margin", "Added all round. A negative one shrinks.", {.initial = 0, .min = -1e4, .max = 1e4, .unit = "m"}};
constexpr Choice<Shape> kShape{
    "shape", "With `auto`, a closed curve stands for its area, and an open one for its corridor: its widths.", kShapes};
constexpr Choice<Corners> kCorners{"corners", "`sharp` mitres corners and squares ends.", kCornerNames};
constexpr Param<bool> kSeparate{
    "separate", "Outlines each curve on its own, and does not join those that overlap.", {.initial = 0}};
constexpr Output<Curves> kOutlines{"curves", "Closed curves that run counter-clockwise, with their holes."};

Curves outlines_of_each(const Curves& curves, const OutlineStyle& style) {
  std::vector<Curves> parts{curves.subset({})};
  for (std::uint32_t curve = 0; curve < curves.size(); ++curve) {
    parts.push_back(outlines_of(curves.subset(std::array{curve}), style));
  }
  return in_id_order(parts);
}

Evaluate prepare(Setup& setup) {
  setup[kOutlines].attributes = setup[kCurves].attributes;
  setup[kOutlines].path_attributes = setup[kCurves].path_attributes;
  const OutlineStyle style{setup[kMargin], setup[kCorners] == Corners::sharp, setup[kShape] == Shape::automatic};
  return [=, separate = setup[kSeparate], salt = setup.salt(), place = setup.place(kMargin)](Run& run) {
    Curves curves = run[kCurves];
    curves.rows.resalt(salt);
    Curves outlines = separate ? outlines_of_each(curves, style) : outlines_of(curves, style);
    if (outlines.size() == 0 && curves.size() > 0 && style.margin == 0) {
      run.warn({place, R"(the curves have no width, so nothing is outlined; give them one, or set "margin")"});
    }
    run.set(kOutlines, std::move(outlines));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "outline",
    .family = "Curves",
    .summary = "Makes areas of corridors, and grows or shrinks areas.",
    .pins = {kCurves, kMargin, kShape, kCorners, kSeparate, kOutlines},
    .example = R"(curves = ["@road", "@pond"]
margin = 1.5)",
    .prepare = prepare,
};

}  // namespace croft::nodes::outline
