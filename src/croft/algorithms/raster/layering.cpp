#include "croft/algorithms/raster/layering.hpp"

#include <algorithm>

namespace croft {

std::vector<Raster> shares_of_coats(const Window& window, std::span<const Raster> masks) {
  // Floats hold every multiple of this step up to 1, so no sum or difference of shares rounds.
  constexpr float kSteps = 0x1p23F;
  std::vector<Raster> shares;
  while (shares.size() <= masks.size()) {
    shares.emplace_back(window);
  }
  for (std::int64_t j = window.south; j < window.north; ++j) {
    const std::span<float> bare = shares[0].row(j);
    std::ranges::fill(bare, 1.0F);
    for (std::size_t coat = masks.size(); coat > 0; --coat) {
      const float* mask = masks[coat - 1].row(j).data() + (window.west - masks[coat - 1].window().west);
      const std::span<float> share = shares[coat].row(j);
      for (std::size_t i = 0; i < bare.size(); ++i) {
        const auto steps = static_cast<std::int32_t>(std::clamp(mask[i], 0.0F, 1.0F) * bare[i] * kSteps);
        share[i] = static_cast<float>(steps) / kSteps;
        bare[i] -= share[i];
      }
    }
  }
  return shares;
}

}  // namespace croft
