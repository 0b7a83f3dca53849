#include "croft/algorithms/points/patterns.hpp"

#include <algorithm>
#include <vector>

#include "croft/core/lattice.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/points/patterns.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

// The first `count` points of a square, and more up to a whole vector. One hash places a point: half its bits east,
// half north. A point may round onto the square's east or north edge.
void fill_square_kernel(std::uint64_t square_hash, Random random, const Region& square, std::size_t count,
                        std::uint64_t* ids, double* x, double* y) {
  const Words words;
  const Doubles d;
  const WordLanes high_half = hn::Set(words, 0xffffffff00000000);
  const DoubleLanes side = hn::Set(d, square.width());
  const WordLanes stride = hn::Set(words, kGoldenStep * hn::Lanes(words));
  WordLanes origin = hn::Add(hn::Set(words, square_hash), hn::Mul(hn::Iota(words, 1), hn::Set(words, kGoldenStep)));
  for (std::size_t at = 0; at < count; at += hn::Lanes(words), origin = hn::Add(origin, stride)) {
    const WordLanes id = mix_lanes(origin);
    const WordLanes place = mix_lanes(hn::Xor(id, hn::Set(words, random.key)));
    hn::StoreU(id, words, ids + at);
    hn::StoreU(hn::Add(hn::Set(d, square.west), hn::Mul(fraction_lanes(hn::And(place, high_half)), side)), d, x + at);
    hn::StoreU(hn::Add(hn::Set(d, square.south), hn::Mul(fraction_lanes(hn::ShiftLeft<32>(place)), side)), d, y + at);
  }
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {
namespace {

HWY_EXPORT(fill_square_kernel);

// The random pattern is a stack of bands. Each has a lattice half as wide as the one before, and fills each square
// with up to 48 points before the next band starts, which makes the stack four times as dense. So a square always
// holds a handful of points, whether they are towers or grass.
constexpr Metres kWidestBand = 16384;
constexpr double kPointsPerSquare = 48;

struct Band {
  Window squares;
  double points_per_square = 0;
};

std::vector<Band> bands_for(const Region& region, double density) {
  std::vector<Band> bands;
  // Points still to place for each square of the band.
  double wanted = density * kWidestBand * kWidestBand;
  for (Metres side = kWidestBand; wanted > 0; side /= 2) {
    bands.push_back({Window::squares(region, side), std::min(wanted, kPointsPerSquare)});
    wanted = (wanted - kPointsPerSquare) / 4;
  }
  return bands;
}

Vec2 place_in_square(std::uint64_t bits) {
  return {static_cast<double>(static_cast<std::uint32_t>(bits >> 32)) * 0x1p-32,
          static_cast<double>(static_cast<std::uint32_t>(bits)) * 0x1p-32};
}

// Gathers the points that lie in a region.
class PointsInRegion {
 public:
  PointsInRegion(const Region& region, std::size_t most)
      : region_(region), ids_(most + kSlack), x_(most + kSlack), y_(most + kSlack) {}

  void offer(std::uint64_t id, double x, double y) {
    ids_[count_] = id;
    x_[count_] = x;
    y_[count_] = y;
    // Without a branch, which random places would mispredict.
    count_ += int{region_.west <= x} & int{x < region_.east} & int{region_.south <= y} & int{y < region_.north};
  }

  void offer_square(std::uint64_t square_hash, Random random, const Region& square, std::size_t count) {
    const std::size_t first = count_;
    HWY_DYNAMIC_DISPATCH(fill_square_kernel)(square_hash, random, square, count, &ids_[first], &x_[first], &y_[first]);
    if (region_.contains(square) && !may_round(square)) {
      count_ += count;
      return;
    }
    for (std::size_t row = first; row < first + count; ++row) {
      // Kept inside its square, so that only regions which overlap the square need look for it.
      offer(ids_[row], x_[row] < square.east ? x_[row] : square.west, y_[row] < square.north ? y_[row] : square.south);
    }
  }

  Points take() {
    ids_.shorten(count_);
    x_.shorten(count_);
    y_.shorten(count_);
    return Points::born_at(ids_, x_, y_);
  }

 private:
  // Room for the longest vector.
  static constexpr std::size_t kSlack = 32;

  // A place takes 32 bits within its square, which leaves 21 of a double's for the square's index.
  static bool may_round(const Region& square) {
    return std::max(std::abs(square.west), std::abs(square.south)) >= 0x1p20 * square.width();
  }

  Region region_;
  Buffer<std::uint64_t> ids_;
  Buffer<double> x_, y_;
  std::uint32_t count_ = 0;
};

}  // namespace

Points random_points(const Region& region, double density, const PatternKeys& keys) {
  const std::vector<Band> bands = bands_for(region, density);
  std::size_t most = 0;
  for (const Band& band : bands) {
    most += band.squares.size() * (static_cast<std::size_t>(band.points_per_square) + 2);
  }
  PointsInRegion points(region, most);
  for (std::size_t level = 0; level < bands.size(); ++level) {
    const auto& [squares, points_per_square] = bands[level];
    const std::uint64_t band_salt = combine(keys.salt, level);
    for (std::int64_t j = squares.south; j < squares.north; ++j) {
      for (std::int64_t i = squares.west; i < squares.east; ++i) {
        const std::uint64_t hash = hash_square(band_salt, i, j);
        const auto count = static_cast<std::size_t>(points_per_square + keys.random.fraction(hash));
        points.offer_square(hash, keys.random, squares.square(i, j), count);
      }
    }
  }
  return points.take();
}

Points grid_points(const Region& region, const GridPattern& grid, const PatternKeys& keys) {
  // Far from the origin, a point may round onto the edge of the next square.
  const Window squares = Window::squares(region, grid.spacing).grown(1);
  PointsInRegion points(region, squares.size());
  for (std::int64_t j = squares.south; j < squares.north; ++j) {
    for (std::int64_t i = squares.west; i < squares.east; ++i) {
      const std::uint64_t id = hash_square(keys.salt, i, j);
      const Vec2 place = Vec2{0.5, 0.5} + (place_in_square(keys.random.bits(id)) - Vec2{0.5, 0.5}) * grid.jitter;
      points.offer(id, (static_cast<double>(i) + place.x) * grid.spacing,
                   (static_cast<double>(j) + place.y) * grid.spacing);
    }
  }
  return points.take();
}

}  // namespace croft
#endif
