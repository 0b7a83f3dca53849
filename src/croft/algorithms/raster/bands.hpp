#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "croft/core/parallel.hpp"

namespace croft {

/// Calls `work(first, end)` for bands that together make up the lines from `first` up to `end`, each of `length`
/// samples. A wide reach makes large tiles, which other threads wait for: this lets them help.
template <class Work>
void in_bands(std::int64_t first, std::int64_t end, std::int64_t length, const Work& work) {
  constexpr std::int64_t kBandSamples = 65536;
  const std::int64_t lines = std::max<std::int64_t>(1, kBandSamples / std::max<std::int64_t>(length, 1));
  if (end - first <= lines) {
    work(first, end);
    return;
  }
  parallel_for(static_cast<std::size_t>((end - first + lines - 1) / lines), [&](std::size_t band) {
    const std::int64_t start = first + static_cast<std::int64_t>(band) * lines;
    work(start, std::min(start + lines, end));
  });
}

}  // namespace croft
