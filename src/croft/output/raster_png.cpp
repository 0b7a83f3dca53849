#include "croft/output/raster_png.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/formats/png_writer.hpp"

namespace croft {

RasterPng raster_png(Evaluator& evaluator, Slot raster, const Region& region, Range range) {
  constexpr std::int64_t kLongestPngSide = 16385;
  RasterPng png{.samples = Window::squares(region, evaluator.plan().layout(raster).spacing)};
  Window& all = png.samples;
  ++all.east;
  ++all.north;
  if (std::max(all.width(), all.height()) > kLongestPngSide) {
    throw Error(fmt::format("the PNG would be {} by {} pixels, and the limit is {} a side; write parts with --region",
                            all.width(), all.height(), kLongestPngSide));
  }
  std::vector<std::uint16_t> levels(all.size());
  evaluator.scan(raster, all.region(), [&](const Data& data) {
    const auto& part = std::get<Raster>(data);
    const Window& window = part.window();
    for (std::int64_t j = window.south; j < window.north; ++j) {
      auto level = levels.begin() + (all.north - 1 - j) * all.width() + (window.west - all.west);
      for (const double value : part.row(j)) {
        png.found = {std::min(png.found.low, value), std::max(png.found.high, value)};
        const double share = std::clamp((value - range.low) / (range.high - range.low), 0.0, 1.0);
        *level++ = static_cast<std::uint16_t>(std::round(share * 65535));
      }
    }
  });
  png.bytes = encode_grey_png(levels, static_cast<int>(all.width()));
  return png;
}

}  // namespace croft
