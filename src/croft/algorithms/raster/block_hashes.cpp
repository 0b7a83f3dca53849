#include "croft/algorithms/raster/block_hashes.hpp"

#include <algorithm>

#include "croft/core/hash.hpp"

namespace croft {
namespace {

constexpr std::int64_t kHashedBlock = 16;

}  // namespace

BlockHashes::BlockHashes(const Window& window, const float* first, std::ptrdiff_t stride)
    : window_(window),
      columns_((window.width() + kHashedBlock - 1) / kHashedBlock + 1),
      sums_(columns_ * ((window.height() + kHashedBlock - 1) / kHashedBlock + 1)) {
  for (std::int64_t j = 0; j < window.height(); ++j) {
    std::uint64_t* sums = &sums_[(j / kHashedBlock + 1) * columns_ + 1];
    for (std::int64_t i = 0; i < window.width(); i += kHashedBlock) {
      const auto bytes = static_cast<std::size_t>(std::min(kHashedBlock, window.width() - i)) * sizeof(float);
      const std::uint64_t hash = hash_text({reinterpret_cast<const char*>(first + j * stride + i), bytes});
      sums[i / kHashedBlock] += hash_square(hash, window.west + i, window.south + j);
    }
  }
  const auto row = static_cast<std::size_t>(columns_);
  for (std::size_t at = row; at < sums_.size(); ++at) {
    sums_[at] += at % row == 0 ? 0 : sums_[at - 1] + sums_[at - row] - sums_[at - row - 1];
  }
}

std::uint64_t BlockHashes::within(const Window& part) const {
  if (window_.empty()) {
    return 0;
  }
  const auto column = [&](std::int64_t i) {
    return std::clamp<std::int64_t>(i - window_.west, 0, window_.width() - 1) / kHashedBlock;
  };
  const auto row = [&](std::int64_t j) {
    return std::clamp<std::int64_t>(j - window_.south, 0, window_.height() - 1) / kHashedBlock;
  };
  const std::int64_t west = column(part.west);
  const std::int64_t east = column(part.east - 1) + 1;
  const std::int64_t south = row(part.south) * columns_;
  const std::int64_t north = (row(part.north - 1) + 1) * columns_;
  const std::uint64_t sum = sums_[north + east] - sums_[north + west] - sums_[south + east] + sums_[south + west];
  return hash_square(combine_number(sum, window_.spacing), window_.width(), window_.height());
}

}  // namespace croft
