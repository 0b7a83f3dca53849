#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "croft/formats/picture.hpp"

namespace croft {

enum class PictureContent {
  mask,    ///< How bright it looks over black, up to `full_scale`.
  ids,     ///< The stored numbers; of a palette with colours, the places in it.
  colors,  ///< 0xRRGGBB, which a float holds exactly.
  ink,     ///< How dark it looks over white.
};

/// Reads a PNG, a TIFF, an EXR or a JPEG, whatever its name, or a plain grid. A `channel` is taken as stored, in place
/// of a mask's brightness or of the ids. Nodata is 0. Throws an Error located at the file.
HeightImage decode_mask_file(std::string_view bytes, const std::filesystem::path& path, PictureContent content,
                             std::optional<Channel> channel);

}  // namespace croft
