#include "croft/formats/height_file.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "croft/algorithms/raster/fill_voids.hpp"
#include "croft/core/error.hpp"
#include "croft/core/files.hpp"
#include "croft/formats/exr_reader.hpp"
#include "croft/formats/file_kind.hpp"
#include "croft/formats/png_reader.hpp"
#include "croft/formats/tiff_reader.hpp"

namespace croft {
namespace {

HeightImage decode_heights(std::string_view bytes, const Location& file) {
  switch (const FileKind kind = kind_of_file(bytes)) {
    case FileKind::png:
      return read_png_heights(bytes, file);
    case FileKind::tiff:
      return read_tiff_heights(bytes, file);
    case FileKind::exr:
      return read_exr_heights(bytes, file);
    default:
      throw Error(file, wrong_kind_message(kind, "a PNG, a TIFF or an EXR", "save it as a 16-bit PNG or as a GeoTIFF"));
  }
}

}  // namespace

HeightImage decode_height_file(std::string_view bytes, const std::filesystem::path& path) {
  const Location file{path.string()};
  HeightImage image = decode_heights(bytes, file);
  if (std::ranges::none_of(image.samples, [](float sample) { return std::isfinite(sample); })) {
    throw Error(file, "holds nothing but nodata; export an area that the survey covers");
  }
  image.filled = fill_voids(image.samples, image.width);
  return image;
}

HeightImage read_height_file(const std::filesystem::path& path) { return decode_height_file(read_file(path), path); }

}  // namespace croft
