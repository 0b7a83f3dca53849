#pragma once

#include <string_view>

#include "croft/core/vectors.hpp"
#include "croft/data/image.hpp"

namespace croft {

/// Blends `ink` over a pixel, by `cover` from 0 to 1 and the ink's own alpha.
void blend_ink(Pixel& pixel, Pixel ink, double cover);

/// In pixels, for digits that are `size` pixels tall.
double lettering_width(std::string_view text, double size);

/// Writes from the top left `corner`. The font has the digits and `.+-ekm`; anything else leaves a space.
void letter(Image& image, std::string_view text, Vec2 corner, double size, Pixel ink);

}  // namespace croft
