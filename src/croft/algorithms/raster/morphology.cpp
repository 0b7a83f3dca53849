#include "croft/algorithms/raster/morphology.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <span>

#include "croft/algorithms/raster/bands.hpp"
#include "croft/algorithms/raster/column_spread.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/raster/morphology.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

using Shorts = hn::CappedTag<std::int16_t, Counts::kSlack>;

// Lists where runs of `seed` start and end, in turn, and returns how many places that is. Or returns -1, if a sample is
// neither 0 nor 1.
std::int64_t list_run_edges(std::span<const float> row, float seed, std::int32_t* edges) {
  std::int64_t count = 0;
  std::uint64_t last_bit = 0;
  std::array<float, 64> rest;
  for (std::size_t first = 0; first <= row.size(); first += 64) {
    const float* samples = row.data() + first;
    if (row.size() - first < 64) {
      rest.fill(1 - seed);
      std::copy_n(samples, row.size() - first, rest.begin());
      samples = rest.data();
    }
    std::uint64_t bits = 0;
    auto hard = hn::FirstN(Floats(), 64);
#pragma GCC unroll 8
    for (std::size_t at = 0; at < 64; at += hn::MaxLanes(Floats())) {
      const FloatLanes lanes = hn::LoadU(Floats(), samples + at);
      const auto is_seed = hn::Eq(lanes, floats(seed));
      hard = hn::And(hard, hn::Or(is_seed, hn::Eq(lanes, floats(1 - seed))));
      std::array<std::uint8_t, 8> bytes{};
      hn::StoreMaskBits(Floats(), is_seed, bytes.data());
      bits |= std::bit_cast<std::uint64_t>(bytes) << at;
    }
    if (!hn::AllTrue(Floats(), hard)) {
      return -1;
    }
    for (std::uint64_t changes = bits ^ (bits << 1 | last_bit); changes != 0; changes &= changes - 1) {
      edges[count++] = static_cast<std::int32_t>(first) + std::countr_zero(changes);
    }
    last_bit = bits >> 63;
  }
  return count;
}

// Writes a row of counts from west to east. Each piece overshoots by up to a vector, which the next one covers.
struct CountWriter {
  std::int16_t* out;
  std::int64_t at = 0;

  HWY_INLINE void fill_to(std::int64_t end, std::int16_t count) {
    for (; at < end; at += hn::MaxLanes(Shorts())) {
      hn::StoreU(hn::Set(Shorts(), count), Shorts(), out + at);
    }
    at = end;
  }
  HWY_INLINE void copy_to(std::int64_t end, const std::int16_t* counts) {
    for (; at < end; at += hn::MaxLanes(Shorts()), counts += hn::MaxLanes(Shorts())) {
      hn::StoreU(hn::LoadU(Shorts(), counts), Shorts(), out + at);
    }
    at = end;
  }
};

// At each sample, the height there of the disc around the row's nearest seed. `middle` is the disc's middle column.
bool disc_heights_kernel(std::span<const float> row, float seed, const std::int16_t* middle, std::int32_t* edges,
                         std::int16_t* out) {
  const std::int64_t count = list_run_edges(row, seed, edges);
  const std::int64_t radius = *middle - 1;
  const std::int64_t size = std::ssize(row);
  CountWriter writer{out};
  for (std::int64_t run = 0; run < count; run += 2) {
    const std::int64_t start = edges[run];
    const std::int64_t end = edges[run + 1];
    writer.fill_to(std::max(writer.at, start - radius), 0);
    writer.copy_to(start, middle - (start - writer.at));
    writer.fill_to(end, *middle);
    writer.copy_to(std::min(end + radius, run + 2 < count ? (end + edges[run + 2]) / 2 : size), middle + 1);
  }
  writer.fill_to(size, 0);
  return count >= 0;
}

void covered_samples_kernel(const std::int16_t* counts, float seed, std::span<float> out) {
  const hn::RebindToSigned<Floats> ints;
  for_each_vector(Floats(), out.size(), [&](auto step) HWY_ATTR {
    const auto covered =
        hn::Gt(hn::PromoteTo(ints, step.load(hn::Rebind<std::int16_t, Floats>(), counts)), hn::Zero(ints));
    step.store(Floats(), hn::IfThenElse(hn::RebindMask(Floats(), covered), floats(seed), floats(1 - seed)), out.data());
  });
}

// `out` may be one of the rows, or lie before it.
template <class... Rows>
HWY_INLINE void take_extremes(Extreme extreme, std::int64_t size, float* out, const float* row, Rows... more) {
  const auto take = [&](auto d, std::int64_t at) HWY_ATTR {
    auto lanes = hn::LoadU(d, row + at);
    if (extreme == Extreme::greatest) {
      ((lanes = hn::Max(lanes, hn::LoadU(d, more + at))), ...);
    } else {
      ((lanes = hn::Min(lanes, hn::LoadU(d, more + at))), ...);
    }
    hn::StoreU(lanes, d, out + at);
  };
  constexpr std::int64_t kLanes = hn::MaxLanes(Floats());
  std::int64_t at = 0;
  for (; at + kLanes <= size; at += kLanes) {
    take(Floats(), at);
  }
  for (; at < size; ++at) {
    take(hn::CappedTag<float, 1>(), at);
  }
}

// It takes in the disc's rows from the longest to the shortest, and before each widens all that it holds by the
// difference. So each row ends up widened by its own length. `middle` is the west end of the first disc.
void soft_extremes_kernel(Extreme extreme, const Disc& disc, const float* middle, std::ptrdiff_t stride, float* held,
                          std::span<float> out) {
  std::int64_t size = std::ssize(out) + 2 * disc.radius();
  const auto widen_until = [&](std::int64_t wanted) HWY_ATTR {
    for (std::int64_t span = 1; size > wanted; span *= 2) {
      const std::int64_t shift = std::min(span, size - wanted);
      size -= shift;
      take_extremes(extreme, size, held, held, held + shift);
    }
  };
  std::copy_n(middle, size, held);
  for (std::int64_t away = 1; away <= disc.radius(); ++away) {
    const std::int64_t half = disc.half_chord(away);
    const float* below = middle - away * stride + (disc.radius() - half);
    const float* above = below + 2 * away * stride;
    const std::int64_t wanted = std::ssize(out) + 2 * half;
    if (size == wanted) {
      take_extremes(extreme, size, held, held, below, above);
    } else {
      // The last widening shares its pass with the new rows. It doubles the span at most.
      const std::int64_t last = (size - wanted + 1) / 2;
      widen_until(wanted + last);
      size = wanted;
      take_extremes(extreme, size, held, held, held + last, below, above);
    }
  }
  widen_until(std::ssize(out));
  std::copy_n(held, size, out.data());
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(disc_heights_kernel);
HWY_EXPORT(covered_samples_kernel);
HWY_EXPORT(soft_extremes_kernel);

namespace {

// A sample is within the disc of a seed if, in some row, the nearest seed's disc is tall enough to reach it. Returns
// false, with nothing written, if the mask is soft.
bool spread_seeds(const Raster& around, float seed, const std::int16_t* middle, Raster& result) {
  const Window& read = around.window();
  const Window& window = result.window();
  Counts counts(read);
  std::atomic<bool> hard = true;
  in_bands(read.south, read.north, read.width(), [&](std::int64_t first, std::int64_t end) {
    Buffer<std::int32_t> edges(read.width() + 1);
    for (std::int64_t j = first; j < end && hard; ++j) {
      if (!HWY_DYNAMIC_DISPATCH(disc_heights_kernel)(around.row(j), seed, middle, edges.data(), counts.row(j))) {
        hard = false;
      }
    }
  });
  if (!hard) {
    return false;
  }
  counts.spread_along_columns(window);
  in_bands(window.south, window.north, window.width(), [&](std::int64_t first, std::int64_t end) {
    for (std::int64_t j = first; j < end; ++j) {
      HWY_DYNAMIC_DISPATCH(covered_samples_kernel)(counts.row(j) + (window.west - read.west), seed, result.row(j));
    }
  });
  return true;
}

}  // namespace

DiscFilter::DiscFilter(const Disc& disc) : disc_(disc), heights_(2 * disc.radius() + 1 + Counts::kSlack) {
  for (std::int64_t away = -reach(); away <= reach(); ++away) {
    heights_[away + reach()] = static_cast<std::int16_t>(disc.half_chord(away) + 1);
  }
}

Raster DiscFilter::apply(Extreme extreme, const Raster& raster, const Window& window) const {
  const Raster around = raster.cropped(window.grown(reach()));
  Raster result(window);
  if (window.empty() || spread_seeds(around, extreme == Extreme::greatest ? 1 : 0, &heights_[reach()], result)) {
    return result;
  }
  in_bands(window.south, window.north, window.width(), [&](std::int64_t first, std::int64_t end) {
    const auto kernel = HWY_DYNAMIC_DISPATCH(soft_extremes_kernel);
    Buffer<float> held(around.window().width());
    for (std::int64_t j = first; j < end; ++j) {
      kernel(extreme, disc_, around.row(j).data(), around.stride(), held.data(), result.row(j));
    }
  });
  return result;
}

}  // namespace croft
#endif
