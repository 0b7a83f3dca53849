#include "croft/algorithms/points/patterns.hpp"

#include <algorithm>
#include <vector>

#include "croft/core/hash_columns.hpp"
#include "croft/core/lattice.hpp"

namespace croft {
namespace {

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

// A square's points, as a run of rows.
struct FilledSquare {
  std::int64_t i = 0, j = 0;
  Metres side = 0;
  std::size_t count = 0;
};

// One hash places a point: half its bits east, half north.
Vec2 place_in_square(std::uint64_t bits) {
  return {static_cast<double>(static_cast<std::uint32_t>(bits >> 32)) * 0x1p-32,
          static_cast<double>(static_cast<std::uint32_t>(bits)) * 0x1p-32};
}

// Gathers the points that lie in a region.
class PointsInRegion {
 public:
  PointsInRegion(const Region& region, std::size_t most) : region_(region), ids_(most), x_(most), y_(most) {}

  void offer(std::uint64_t id, double x, double y) {
    ids_[count_] = id;
    x_[count_] = x;
    y_[count_] = y;
    count_ += region_.contains(x, y) ? 1 : 0;
  }

  Points take() {
    ids_.shorten(count_);
    x_.shorten(count_);
    y_.shorten(count_);
    return Points::born_at(ids_, x_, y_);
  }

 private:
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
    most += band.squares.size() * (static_cast<std::size_t>(band.points_per_square) + 1);
  }
  Buffer<std::uint64_t> origins(most);
  std::vector<FilledSquare> filled;
  std::size_t total = 0;
  for (std::size_t level = 0; level < bands.size(); ++level) {
    const auto& [squares, points_per_square] = bands[level];
    const std::uint64_t band_salt = combine(keys.salt, level);
    for (std::int64_t j = squares.south; j < squares.north; ++j) {
      for (std::int64_t i = squares.west; i < squares.east; ++i) {
        const std::uint64_t square = hash_square(band_salt, i, j);
        const auto count = static_cast<std::size_t>(points_per_square + keys.random.fraction(square));
        for (std::size_t index = 0; index < count; ++index) {
          origins[total++] = square + kGoldenStep * (index + 1);
        }
        filled.push_back({i, j, squares.spacing, count});
      }
    }
  }
  origins.shorten(total);
  const Buffer<std::uint64_t> ids = random_bits(Random{}, origins);
  const Buffer<std::uint64_t> places = random_bits(keys.random, ids);

  PointsInRegion points(region, total);
  std::size_t row = 0;
  for (const auto [i, j, side, count] : filled) {
    for (const std::size_t end = row + count; row < end; ++row) {
      const Vec2 place = place_in_square(places[row]);
      points.offer(ids[row], (static_cast<double>(i) + place.x) * side, (static_cast<double>(j) + place.y) * side);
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
