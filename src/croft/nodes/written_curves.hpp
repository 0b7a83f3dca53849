#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "croft/core/file_view.hpp"
#include "croft/data/curve.hpp"
#include "croft/graph/pins.hpp"

/// The keys with which a curve is written, in a `curve` node or in a file of its own.
namespace croft::nodes::written_curves {

inline constexpr Param<Places> kThrough{
    "through",
    "The control points. One written { at = [x, y, z], ... } may have an `id`, `width`, `left_width`, `right_width`, "
    "`roll`, `corner`, `tangent`, `tangent_in` and `tangent_out`; any other key is an attribute along the curve.",
    {.min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};
inline constexpr Param<bool> kClosed{"closed", "Joins the last point to the first, to bound an area.", {.initial = 0}};
inline constexpr Param<bool> kSmooth{"smooth", "Bends smoothly through the points.", {.initial = 0}};
inline constexpr Param<Metres> kWidth{
    "width", "From edge to edge, at points that give none.", {.initial = 0, .min = 0, .max = 1e5, .unit = "m"}};
inline constexpr Param<Metres> kLeftWidth{"left_width",
                                          "From the curve to its left edge.",
                                          {.min = 0, .max = 1e5, .unit = "m", .otherwise = "half of `width`"}};
inline constexpr Param<Metres> kRightWidth{"right_width",
                                           "From the curve to its right edge.",
                                           {.min = 0, .max = 1e5, .unit = "m", .otherwise = "half of `width`"}};
inline constexpr Param<double> kRoll{"roll",
                                     "Raises the left edge, at points that give none.",
                                     {.initial = 0, .min = -3600, .max = 3600, .unit = "degrees"}};
inline constexpr Param<Setting> kHoles{"holes",
                                       "Outlines to leave out of a closed curve's area, each written as `through` is.",
                                       {.otherwise = "none", .form = "[[[x, y, z], ...], ...]"}};
inline constexpr Param<Texts> kTags{"tags", "Each becomes a bool attribute that is true.", {.otherwise = "none"}};
inline constexpr Param<Setting> kAttributes{"attributes",
                                            "Of the whole curve, and the defaults for its points' attributes.",
                                            {.otherwise = "none", .form = "{ name = value, ... }"}};

struct WrittenCurve {
  /// A map of the keys above, each of which has passed `check_parameter`.
  Setting keys;
  std::uint64_t id = 0;
};

/// What `PathVertex::control` holds for the point with that `id`. Throws an Error unless it is a text or a whole
/// number.
std::uint64_t control_id(const Setting& id);

/// They all get the same attributes. Throws an Error with a line.
Curves curves_from(std::span<const WrittenCurve> written, std::vector<Diagnostic>& warnings);

struct FileOptions {
  /// For the ids of curves that give none.
  std::uint64_t salt = 0;
  /// Whether each curve gets its file's name, as the attribute `name`.
  bool named = true;
};

Curves read_curve_files(const FileView& files, std::span<const std::filesystem::path> paths, const FileOptions& options,
                        std::vector<Diagnostic>& warnings);

}  // namespace croft::nodes::written_curves
