#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "croft/algorithms/terrain/drainage.hpp"
#include "croft/graph/node.hpp"

namespace croft {
class AreaIndex;
}

/// What the nodes share that follow water over a whole area.
namespace croft::nodes::whole_areas {

inline constexpr Input<Raster> kTerrain{"terrain", "The heights.", {.items = Items::each}};
inline constexpr Input<Curves> kOutlines{
    "area", "Closed curves, in place of a rectangle. Each is worked on alone.", {.otherwise = "the rectangle"}};
inline constexpr Param<Region> kAreaOrBounds{
    "area", "Where the rain falls.", {.min = -1e8, .max = 1e8, .unit = "m", .otherwise = "the world's bounds"}};
inline constexpr Param<Metres> kSpacing{
    "spacing",
    "Of the lattice that it works on: the world's, doubled as often as fits in this.",
    {.min = 1e-3, .max = 1e5, .unit = "m", .otherwise = "the finest that gives an area at most 2 million samples"}};
inline constexpr Param<Metres> kSeaLevel{
    "sea_level", "Streams end where the ground is this low.", {.unit = "m", .otherwise = "there is no sea"}};
inline constexpr Param<Metres> kOverflowDepth{"overflow_depth",
                                              "Water runs on out of hollows up to this deep, and ends in deeper ones.",
                                              {.initial = 25, .min = 0, .unit = "m"}};

/// The rectangle, or one closed curve.
struct Area {
  Region bounds;
  std::shared_ptr<const AreaIndex> outline;
  Metres fade = 0;
  /// The terrain's own.
  Metres spacing = 1;
  /// What is worked on. It encloses the bounds.
  Window lattice;

  /// Holds its samples, also those on its east and north edges.
  Region needed_in() const { return bounds.grown(spacing / 2); }
  /// 0 outside, rising to 1 within `fade` of the edge.
  Raster weights(const Window& window) const;
  /// An input on the lattice, averaged from the terrain's spacing.
  Raster read(Survey& survey, const Pin& input, Metres input_spacing) const;
};

/// In order of id. With no `fade`, each fades over a tenth of its shorter side.
std::vector<Area> areas_of(Setup& setup, const Param<Region>& rectangle, std::optional<Metres> fade);

DrainageOptions drainage_options(const Setup& setup);

/// The part of a tile that one area bears on.
struct Part {
  std::size_t survey = 0;
  Raster weights;

  /// One of the survey's rasters, on this part.
  Raster surveyed(const Run& run, std::size_t index) const;
  /// Moves the tile's samples towards the values, by the weights.
  void blend(const Raster& values, Raster& tile) const;
};

std::vector<Part> parts_of(const Run& run, const std::vector<Area>& areas);

/// Sets an output, if it is wanted, to one of the surveys' rasters, and to 0 outside their areas.
void set_from_surveys(Run& run, const Output<Raster>& output, const std::vector<Part>& parts, std::size_t index);

}  // namespace croft::nodes::whole_areas
