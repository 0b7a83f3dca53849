#pragma once

#include <optional>
#include <string_view>

#include "croft/data/image.hpp"

namespace croft {

/// The pixels of a PNG or JPEG file, or nothing if it is neither or is damaged.
std::optional<Image> decode_texture(std::string_view bytes);

}  // namespace croft
