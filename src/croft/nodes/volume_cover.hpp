#pragma once

#include <array>
#include <string_view>

#include "croft/algorithms/points/cover.hpp"
#include "croft/graph/setup.hpp"

namespace croft::nodes {

enum class Tested { position, bounds };
inline constexpr std::array<std::string_view, 2> kTestedNames{"position", "bounds"};

inline constexpr Input<Points, Curves, Meshes> kVolumes{
    "volumes", "The bounds of points; the areas and corridors of curves, at any height; or meshes."};
inline constexpr Choice<Tested> kTested{"test", "Whether a point's position counts, or any part of its bounds.",
                                        kTestedNames};
inline constexpr Param<bool> kTestInPlan{"plan", "Tests as seen from above, whatever the heights.", {.initial = 0}};
inline constexpr Param<Metres> kMargin{
    "margin", "Grows the volumes, or shrinks them.", {.initial = 0, .min = -1e5, .max = 1e5, .unit = "m"}};
inline constexpr Param<Metres> kFalloff{"falloff",
                                        "The distance beyond the margin over which a curve's or a mesh's cover fades.",
                                        {.initial = 0, .min = 0, .max = 1e5, .unit = "m"}};
inline constexpr Param<bool> kFill{"fill", "Whether closed curves are areas, and not only corridors.", {.initial = 1}};

/// For nodes that test points against volumes. They take the six pins above.
class VolumeCover {
 public:
  /// Declares the reach of the volumes. `is_binary` says that the node makes no use of partial cover.
  VolumeCover(Setup& setup, const Layout& points, bool is_binary);

  const CoverRules& rules() const { return rules_; }
  /// How far from a point a volume's point may lie and still cover it.
  Metres reach(const Layout& points, const Layout& volumes) const;
  Buffer<double> of(const Run& run, const Points& points) const;

 private:
  CoverRules rules_;
  Cover of_shapes_;
};

enum class CutMode { binary, minimum, subtractive, random };
inline constexpr std::array<std::string_view, 4> kCutModes{"binary", "minimum", "subtractive", "random"};

/// The pins of a node that cuts points away, inside or outside of volumes.
struct CutPins {
  const Input<Points>& points;
  const Choice<CutMode>& mode;
  const Output<Points>& kept;
  const Output<Points>& rest;
};

enum class KeptSide { inside, outside };

Evaluate prepare_cut(Setup& setup, const CutPins& pins, KeptSide side);

}  // namespace croft::nodes
