#include "croft/output/raster_image.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/formats/exr_writer.hpp"
#include "croft/formats/png_writer.hpp"
#include "croft/output/terrain_vertices.hpp"

namespace croft {

RasterImage raster_image(Evaluator& evaluator, Slot raster, const Region& region, RasterFormat format, Range range) {
  constexpr std::int64_t kLongestSide = 16385;
  RasterImage image{.samples = terrain_vertices(region, evaluator.plan().layout(raster).spacing)};
  const Window& all = image.samples;
  if (std::max(all.width(), all.height()) > kLongestSide) {
    throw Error(fmt::format("the image would be {} by {} pixels, and the limit is {} a side; write parts with --region",
                            all.width(), all.height(), kLongestSide));
  }
  std::vector<float> floats(format == RasterFormat::exr ? all.size() : 0);
  std::vector<std::uint16_t> levels(all.size() - floats.size());
  evaluator.scan(raster, all.region(), [&](const Data& data) {
    const auto& part = std::get<Raster>(data);
    const Window& window = part.window();
    for (std::int64_t j = window.south; j < window.north; ++j) {
      for (std::int64_t at = (all.north - 1 - j) * all.width() + window.west - all.west;
           const float value : part.row(j)) {
        image.found = {std::min<double>(image.found.low, value), std::max<double>(image.found.high, value)};
        if (format == RasterFormat::exr) {
          floats[at++] = value;
        } else {
          const double share = std::clamp((value - range.low) / (range.high - range.low), 0.0, 1.0);
          levels[at++] = static_cast<std::uint16_t>(std::round(share * 65535));
        }
      }
    }
  });
  const auto width = static_cast<int>(all.width());
  image.bytes = format == RasterFormat::exr ? encode_exr(floats, width)
                : format == RasterFormat::png
                    ? encode_grey_png(levels, width)
                    : std::string(reinterpret_cast<const char*>(levels.data()), 2 * levels.size());
  return image;
}

}  // namespace croft
