#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "croft/formats/drawings/pen.hpp"

// The small languages inside SVG's attributes. These throw an Error with no location.

namespace croft {

/// Of the attribute `d`.
void draw_svg_path(std::string_view data, Pen& pen);
/// Of `transform`.
Affine svg_transform(std::string_view text);
/// Of `points` or `viewBox`.
std::vector<double> svg_numbers(std::string_view text);
/// In pixels, at 96 to the inch. A percentage is of `whole`. Nothing if it is empty or "auto".
std::optional<double> svg_length(std::string_view text, double whole);

}  // namespace croft
