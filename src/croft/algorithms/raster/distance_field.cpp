#include "croft/algorithms/raster/distance_field.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "croft/algorithms/raster/bands.hpp"
#include "croft/algorithms/raster/column_spread.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/raster/distance_field.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

using Ints = hn::RebindToSigned<Floats>;
using NarrowInts = hn::Rebind<std::int16_t, Floats>;
constexpr std::int32_t kIntLanes = hn::MaxLanes(Ints());

void mark_seeds_kernel(std::span<const float> row, std::int32_t count, std::int16_t* out) {
  for_each_vector(Floats(), row.size(), [&](auto step) HWY_ATTR {
    const auto is_seed = hn::RebindMask(Ints(), hn::Ge(step.load(Floats(), row.data()), floats(0.5F)));
    step.store(NarrowInts(), hn::DemoteTo(NarrowInts(), hn::IfThenElseZero(is_seed, hn::Set(Ints(), count))), out);
  });
}

// Column i of a row stands for the parabola (x - i)^2 + depth(i), where its depth is the square of the distance to the
// column's nearest seed. The least of them all at x is the square of the distance there.
class RowEnvelope {
 public:
  RowEnvelope(const Disc& disc, std::int32_t width)
      : radius_(static_cast<std::int32_t>(disc.radius())),
        furthest_(static_cast<std::int32_t>(disc.squared())),
        width_(width),
        padded_depths_(width + 2 * kPadding, (radius_ + 1) * (radius_ + 1)),
        depths_(padded_depths_.data() + kPadding),
        columns_(width + kPadding),
        least_(width + kPadding) {}

  void read(const std::int16_t* nearness) {
    for_each_vector(Ints(), width_, [&](auto step) HWY_ATTR {
      const auto away = hn::Set(Ints(), radius_ + 1) - hn::PromoteTo(Ints(), step.load(NarrowInts(), nearness));
      step.store(Ints(), away * away, depths_);
    });
    trace(keep_lowest(list_candidates()));
  }

  void write(float spacing, float limit, std::span<float> out) const {
    for_each_vector(Floats(), out.size(), [&](auto step) HWY_ATTR {
      const auto squared = hn::Min(step.load(Ints(), least_.data() + radius_), step.load(Ints(), depths_ + radius_));
      const FloatLanes distance = hn::Min(hn::Sqrt(hn::ConvertTo(Floats(), squared)) * floats(spacing), floats(limit));
      // Past the disc, what is found depends on the tile.
      const auto beyond = hn::RebindMask(Floats(), hn::Gt(squared, hn::Set(Ints(), furthest_)));
      step.store(Floats(), hn::IfThenElse(beyond, floats(limit), distance), out.data());
    });
  }

 private:
  static constexpr std::int32_t kPadding = 128;

  // Leaves out, a vector at a time, most parabolas that are nowhere the least: those that lie above two others, one on
  // each side. A seed between two seeds goes too, since it matters only to itself.
  std::int32_t list_candidates() {
    std::int32_t count = 0;
    for (std::int32_t first = 0; first < width_; first += 64) {
      std::uint64_t bits = 0;
      for (std::int32_t at = 0; at < 64; at += kIntLanes) {
        const std::int32_t* here = depths_ + first + at;
        const auto depth = hn::LoadU(Ints(), here);
        const auto beside = [here](std::int32_t apart)
                                HWY_ATTR { return hn::LoadU(Ints(), here - apart) + hn::LoadU(Ints(), here + apart); };
        const auto chord = [&](std::int32_t apart)
                               HWY_ATTR { return beside(apart) + hn::Set(Ints(), 2 * apart * apart); };
        const auto lowest =
            hn::Min(hn::Min(hn::Min(chord(1), chord(2)), hn::Min(chord(4), chord(8))), hn::Min(chord(16), chord(32)));
        const auto matters =
            hn::And(hn::Lt(depth, hn::Set(Ints(), furthest_ + 1)), hn::Gt(beside(1), hn::Zero(Ints())));
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(Ints(), hn::And(matters, hn::Lt(depth + depth, lowest)), bytes.data());
        bits |= std::bit_cast<std::uint64_t>(bytes) << at;
      }
      for (; bits != 0; bits &= bits - 1) {
        columns_[count++] = first + std::countr_zero(bits);
      }
    }
    return count;
  }

  std::int64_t lifted(std::int64_t column) const { return column * column + depths_[column]; }

  // The parabolas of the envelope are the lower convex hull of the points (i, i^2 + depth).
  std::int32_t keep_lowest(std::int32_t candidates) {
    std::int32_t* const columns = columns_.data();
    std::int32_t count = 0;
    for (std::int32_t next = 0; next < candidates; ++next) {
      const std::int64_t c = columns[next];
      for (; count >= 2; --count) {
        const std::int64_t a = columns[count - 2];
        const std::int64_t b = columns[count - 1];
        if ((lifted(b) - lifted(a)) * (c - b) < (lifted(c) - lifted(b)) * (b - a)) {
          break;
        }
      }
      columns[count++] = static_cast<std::int32_t>(c);
    }
    return count;
  }

  // Each parabola overshoots by up to a vector, which the next one covers.
  void trace(std::int32_t count) {
    const std::int32_t east = width_ - radius_;
    const auto too_far = hn::Set(Ints(), radius_ + 1);
    std::int32_t* const least = least_.data();
    std::int32_t x = radius_;
    for (std::int32_t index = 0; index < count; ++index) {
      const std::int32_t column = columns_[index];
      std::int32_t end = east;
      if (index + 1 < count) {
        const std::int32_t next = columns_[index + 1];
        const double crossing = static_cast<double>(lifted(next) - lifted(column)) / (2 * (next - column));
        end = std::clamp(static_cast<std::int32_t>(crossing + 1), x, east);
      }
      const auto depth = hn::Set(Ints(), depths_[column]);
      auto offset = hn::Iota(Ints(), 0) + hn::Set(Ints(), x - column);
      do {
        const auto away = hn::Min(hn::Abs(offset), too_far);
        hn::StoreU(away * away + depth, Ints(), least + x);
        offset += hn::Set(Ints(), kIntLanes);
        x += kIntLanes;
      } while (x < end);
      x = end;
    }
    std::fill(least + x, least + east, furthest_ + 1);
  }

  std::int32_t radius_, furthest_, width_;
  Buffer<std::int32_t> padded_depths_;
  std::int32_t* depths_;
  Buffer<std::int32_t> columns_, least_;
};

void distance_rows_kernel(Counts& nearness, Metres limit, std::int64_t first, std::int64_t end, Raster& result) {
  const Window& window = result.window();
  const Disc disc(limit / window.spacing);
  RowEnvelope envelope(disc, static_cast<std::int32_t>(window.width() + 2 * disc.radius()));
  for (std::int64_t j = first; j < end; ++j) {
    envelope.read(nearness.row(j));
    envelope.write(static_cast<float>(window.spacing), static_cast<float>(limit), result.row(j));
  }
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(mark_seeds_kernel);
HWY_EXPORT(distance_rows_kernel);

Raster distances_to(const Raster& mask, Metres limit, const Window& window) {
  Raster result(window);
  if (window.empty()) {
    return result;
  }
  const std::int64_t radius = Disc(limit / window.spacing).radius();
  const Window read = window.grown(radius);
  const Raster around = mask.cropped(read);
  // It falls from radius + 1 at a seed to 0 out of reach.
  Counts nearness(read);
  in_bands(read.south, read.north, read.width(), [&](std::int64_t first, std::int64_t end) {
    for (std::int64_t j = first; j < end; ++j) {
      HWY_DYNAMIC_DISPATCH(mark_seeds_kernel)(around.row(j), static_cast<std::int32_t>(radius + 1), nearness.row(j));
    }
  });
  nearness.spread_along_columns({window.spacing, read.west, window.south, read.east, window.north});
  in_bands(window.south, window.north, read.width(), [&](std::int64_t first, std::int64_t end) {
    HWY_DYNAMIC_DISPATCH(distance_rows_kernel)(nearness, limit, first, end, result);
  });
  return result;
}

}  // namespace croft
#endif
