#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "croft/algorithms/raster/resample.hpp"
#include "croft/graph/map_settings.hpp"
#include "croft/graph/node.hpp"

/// What the nodes that lay a picture on the world share.
namespace croft::nodes::picture_settings {

inline constexpr Param<Vec2> kOrigin{"origin",
                                     "Where the south-west sample lies.",
                                     {.min = -1e8,
                                      .max = 1e8,
                                      .unit = "m",
                                      .otherwise = "[0, 0]; but in a world with a `geo_origin`, where the file says"}};
inline constexpr Param<Vec2> kSpacing{"spacing",
                                      "Distance between the file's samples.",
                                      {.min = 1e-4,
                                       .max = 1e6,
                                       .unit = "m",
                                       .otherwise = "from the file's georeference, else the world's",
                                       .uniform = true}};

/// Where a picture lies, and what its samples mean.
struct LaidPicture {
  ImagePlacement placement;
  int width = 0, height = 0;
  /// If it lies where its georeference says, in place of the placement's origin and spacing.
  std::optional<MapGrid> grid;
  MapSystem world;

  /// The column and the row, from the top.
  Vec2 sample_at(Vec2 place) const;
  /// Holds all that is read for those places.
  Window samples_under(const Region& places) const;
  /// Of all but its samples.
  std::uint64_t hash() const;

  Raster resampled(const HeightImage& image, const Window& window) const;
  Raster resampled(const decltype(WarpedImage::page_at)& page_at, const Window& window) const;
};

/// By `origin` and `spacing`, or by its georeference. It warns if the picture misses the bounds, unless it repeats.
LaidPicture lay(const Setup& setup, const Param<FilePath>& file, const HeightImage& image, Outside outside);

}  // namespace croft::nodes::picture_settings
