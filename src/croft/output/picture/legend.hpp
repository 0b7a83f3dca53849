#pragma once

#include <array>
#include <string>

#include "croft/core/vectors.hpp"
#include "croft/data/image.hpp"

namespace croft {

/// The longest length of 1, 2 or 5 times a power of ten that is no more than `limit`.
Metres round_length(Metres limit);

/// A legend's words for the ends of a range: four significant digits, or as many more as tell them apart.
std::array<std::string, 2> range_labels(Range values);

/// At the bottom left of a map whose pixels are `pixel` wide, if there is room.
void draw_scale_bar(Image& image, Metres pixel);

/// At the bottom right, if there is room: the heat map's ramp, with its least and greatest values.
void draw_heat_legend(Image& image, Range values);

}  // namespace croft
