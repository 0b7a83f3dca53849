#include "croft/algorithms/curves/offsetting.hpp"
#include "croft/nodes/along_curves.hpp"

namespace croft::nodes::offset_curve {
namespace {

using namespace along_curves;

// In the order of `Side`, without its first.
constexpr std::array<std::string_view, 5> kSideNames{"left", "right", "both", "inside", "outside"};

constexpr Param<Metres> kDistance{
    "distance", "Sideways, in plan.", {.initial = 0, .min = -1e5, .max = 1e5, .unit = "m"}};
constexpr Choice<int> kSide{"side", "Looking along the curve; or of the area that a closed one bounds.", kSideNames};
constexpr Param<bool> kFromEdge{"from_edge",
                                "Measures from the curve's edge, as its width and roll place it, and leaves no width.",
                                {.initial = 0}};
constexpr Param<Metres> kUp{"up", "Raises the curve.", {.initial = 0, .min = -1e5, .max = 1e5, .unit = "m"}};
constexpr Output<Curves> kResult{"curves", "The curves beside them, running the same way."};

struct Offsets {
  Side side;
  SideOffset offset;
  Location place;

  // `which` tells the two of "both" apart. It has no paths if nothing is left.
  Curve beside(const Curve& curve, std::size_t which) const {
    Curve made;
    for (std::size_t path = 0; path < curve.paths.size() && (path == 0 || !made.paths.empty()); ++path) {
      SideOffset own = offset;
      own.side = signs_of(side, curve, path, place)[which];
      if (std::optional<Path> moved = offset_path(curve.paths[path], own)) {
        made.paths.push_back(std::move(*moved));
      }
    }
    return made;
  }
};

Evaluate prepare(Setup& setup) {
  const Offsets offsets{static_cast<Side>(setup[kSide] + 1),
                        {.distance = setup[kDistance], .up = setup[kUp], .from_edge = setup[kFromEdge]},
                        setup.place(kSide)};
  setup[kResult].origins.resalt(setup.salt());
  return [offsets, salt = setup.salt()](Run& run) {
    const Curves& curves = run[kCurves];
    if (offsets.side == Side::both) {
      const auto vertices = [](const Path& path) { return static_cast<double>(path.vertices.size()); };
      limit_amount(2 * sum_over_paths(curves, vertices), offsets.place);
    }
    ShapesMaker<Curve> maker(curves.rows);
    for (std::size_t index = 0; index < curves.size(); ++index) {
      for (std::size_t which = 0; which < (offsets.side == Side::both ? 2U : 1U); ++which) {
        if (Curve made = offsets.beside(curves[index], which); !made.paths.empty()) {
          maker.add(std::move(made), index, combine(combine(salt, curves.rows.ids[index]), which));
        }
      }
    }
    run.set(kResult, maker.finish());
  };
}

}  // namespace

extern const NodeType kType{
    .name = "offset_curve",
    .family = "Curves",
    .summary = "Makes curves that run beside, or above, others.",
    .pins = {kCurves, kDistance, kSide, kFromEdge, kUp, kResult},
    .example = R"(curves = "@road"
side = "both"
from_edge = true
distance = 1.5)",
    .prepare = prepare,
};

}  // namespace croft::nodes::offset_curve
