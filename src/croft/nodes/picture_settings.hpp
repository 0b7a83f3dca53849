#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "croft/algorithms/raster/resample.hpp"
#include "croft/graph/node.hpp"

/// What the nodes that lay a picture on the world share.
namespace croft::nodes::picture_settings {

inline constexpr Param<Vec2> kOrigin{
    "origin", "Where the south-west sample lies.", {.initial = {0, 0}, .min = -1e8, .max = 1e8, .unit = "m"}};
inline constexpr Param<Vec2> kSpacing{"spacing",
                                      "Distance between the file's samples.",
                                      {.min = 1e-4,
                                       .max = 1e6,
                                       .unit = "m",
                                       .otherwise = "from the file's georeference, else the world's",
                                       .uniform = true}};

/// What `decode` makes of the file's bytes, which is remembered under `purpose`. The node comes to depend on the file.
std::shared_ptr<const HeightImage> load(Setup& setup, const Param<FilePath>& file, std::string_view purpose,
                                        const std::function<HeightImage(const std::string&)>& decode);

/// For heights: the node comes to depend only on the part of the file that is near each place.
void depend_on_part(Setup& setup, const Param<FilePath>& file, const std::shared_ptr<const HeightImage>& image,
                    const ImagePlacement& placement);

/// By `origin` and `spacing`. It warns if the picture misses the bounds, unless it repeats.
ImagePlacement place(const Setup& setup, const Param<FilePath>& file, const HeightImage& image, Outside outside);

}  // namespace croft::nodes::picture_settings
