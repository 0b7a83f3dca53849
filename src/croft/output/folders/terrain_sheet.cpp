#include "croft/output/folders/terrain_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/error.hpp"
#include "croft/core/hash.hpp"

namespace croft {
namespace {

template <class T>
std::uint64_t hash_of_list(const std::vector<T>& list) {
  return hash_text({reinterpret_cast<const char*>(list.data()), list.size() * sizeof(T)});
}

}  // namespace

TerrainSheet::TerrainSheet(const Window& window) : window_(window), heights_(window.size()) {}

void TerrainSheet::add(const TerrainPatch& patch) {
  const Window both = overlap(patch.vertices, window_);
  for (std::int64_t j = both.south; j < both.north && !both.empty(); ++j) {
    const auto row = [&](const Raster& raster) {
      return raster.row(j).subspan(both.west - raster.window().west, both.width());
    };
    std::ranges::copy(row(patch.heights), &heights_[index(both.west, j)]);
    for (const auto& [material, weights] : patch.weights) {
      std::vector<std::uint8_t>& bytes = weights_[material];
      bytes.resize(window_.size());
      std::ranges::transform(row(weights), &bytes[index(both.west, j)], [](float weight) {
        return static_cast<std::uint8_t>(std::round(std::clamp(weight, 0.0F, 1.0F) * 255));
      });
    }
    if (patch.holes && std::ranges::count(row(*patch.holes), 1.0F) > 0) {
      holes_.resize(window_.size());
      std::ranges::transform(row(*patch.holes), &holes_[index(both.west, j)],
                             [](float hole) { return hole != 0 ? 1 : 0; });
    }
  }
}

Range TerrainSheet::range() const {
  const auto [low, high] = std::ranges::minmax(heights_);
  double step = 1;
  while (16 * step < double{high} - low) {
    step *= 2;
  }
  // The top is beyond the highest, since no level stands for it.
  return {std::floor(low / step) * step + 0.0, (std::floor(high / step + 0.01) + 1) * step};
}

std::vector<std::size_t> TerrainSheet::materials() const {
  std::vector<std::size_t> places;
  std::ranges::transform(weights_, std::back_inserter(places), [](const auto& entry) { return entry.first; });
  return places;
}

std::uint64_t TerrainSheet::hash() const {
  std::uint64_t hash = hash_square(combine(hash_of_list(heights_), hash_of_list(holes_)), window_.west, window_.south);
  for (const auto& [material, weights] : weights_) {
    hash = combine(combine(hash, material), hash_of_list(weights));
  }
  return combine_number(combine(hash, window_.width()), window_.spacing);
}

bool TerrainSheet::is_hole(std::int64_t i, std::int64_t j) const {
  return !window_.contains({window_.spacing, i, j, i + 2, j + 2}) || (has_holes() && holes_[index(i, j)] != 0);
}

void refuse_large_terrain() {
  throw Error(
      fmt::format("the terrain is over {} samples wide, which is too many for its maps; export a part with "
                  "--region, or raise the world's spacing",
                  TerrainSheet::kLongestSide));
}

std::uint16_t level_of(float height, Range range) {
  return static_cast<std::uint16_t>(
      std::clamp(std::round((height - range.low) / (range.high - range.low) * 65536), 0.0, 65535.0));
}

}  // namespace croft
