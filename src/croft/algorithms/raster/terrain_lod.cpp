#include "croft/algorithms/raster/terrain_lod.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace croft {
namespace {

struct Sample {
  std::int64_t i = 0, j = 0;
};

std::int64_t twice_area(Sample a, Sample b, Sample c) { return (b.i - a.i) * (c.j - a.j) - (b.j - a.j) * (c.i - a.i); }

class LodMaker {
 public:
  LodMaker(const Raster& heights, const Raster* holes, const Window& vertices, std::int64_t step)
      : heights_(heights), holes_(holes), vertices_(vertices), step_(step) {}

  TerrainLod make() {
    for (std::int64_t j = vertices_.south; j < vertices_.north - 1; j += step_) {
      for (std::int64_t i = vertices_.west; i < vertices_.east - 1; i += step_) {
        is_whole(i, j) ? add_wide_square(i, j) : add_samples(squares_at(i, j));
      }
    }
    return std::move(lod_);
  }

 private:
  Window squares_at(std::int64_t i, std::int64_t j) const {
    return overlap({vertices_.spacing, i, j, i + step_, j + step_},
                   {vertices_.spacing, vertices_.west, vertices_.south, vertices_.east - 1, vertices_.north - 1});
  }

  bool is_hole(std::int64_t i, std::int64_t j) const { return holes_ != nullptr && holes_->at(i, j) == 1; }

  // Whether the wide square there is simplified. That takes a sample inside it, and no hole.
  bool is_whole(std::int64_t i, std::int64_t j) const {
    const Window squares = squares_at(i, j);
    for (std::int64_t row = squares.south; holes_ != nullptr && row < squares.north; ++row) {
      for (std::int64_t column = squares.west; column < squares.east; ++column) {
        if (is_hole(column, row)) {
          return false;
        }
      }
    }
    return squares.width() > 1 && squares.height() > 1;
  }

  void add_triangle(Sample a, Sample b, Sample c) {
    for (const Sample corner : {a, b, c}) {
      lod_.indices.push_back(
          static_cast<std::uint32_t>((corner.j - vertices_.south) * vertices_.width() + corner.i - vertices_.west));
    }
  }

  void add_measured(Sample a, Sample b, Sample c) {
    add_triangle(a, b, c);
    const auto area = static_cast<double>(twice_area(a, b, c));
    const std::array<double, 3> heights{heights_.at(a.i, a.j) / area, heights_.at(b.i, b.j) / area,
                                        heights_.at(c.i, c.j) / area};
    for (Sample at{0, std::min({a.j, b.j, c.j})}; at.j <= std::max({a.j, b.j, c.j}); ++at.j) {
      for (at.i = std::min({a.i, b.i, c.i}); at.i <= std::max({a.i, b.i, c.i}); ++at.i) {
        const std::array shares{twice_area(at, b, c), twice_area(a, at, c), twice_area(a, b, at)};
        if (std::ranges::min(shares) >= 0) {
          const double height = heights[0] * static_cast<double>(shares[0]) +
                                heights[1] * static_cast<double>(shares[1]) +
                                heights[2] * static_cast<double>(shares[2]);
          lod_.error = std::max(lod_.error, std::abs(height - heights_.at(at.i, at.j)));
        }
      }
    }
  }

  void add_samples(const Window& squares) {
    for (std::int64_t j = squares.south; j < squares.north; ++j) {
      for (std::int64_t i = squares.west; i < squares.east; ++i) {
        if (!is_hole(i, j)) {
          add_triangle({i, j}, {i + 1, j}, {i + 1, j + 1});
          add_triangle({i, j}, {i + 1, j + 1}, {i, j + 1});
        }
      }
    }
  }

  // Towards a neighbour that is not simplified, it fans out from its middle to every sample of their common side.
  void add_wide_square(std::int64_t i, std::int64_t j) {
    const Window square = squares_at(i, j);
    const std::array<Sample, 4> corners{{{i, j}, {square.east, j}, {square.east, square.north}, {i, square.north}}};
    const std::array whole{is_whole(i, j - step_), is_whole(i + step_, j), is_whole(i, j + step_),
                           is_whole(i - step_, j)};
    if (std::ranges::count(whole, false) == 0) {
      add_measured(corners[0], corners[1], corners[2]);
      add_measured(corners[0], corners[2], corners[3]);
      return;
    }
    const Sample middle{i + square.width() / 2, j + square.height() / 2};
    for (std::size_t side = 0; side < 4; ++side) {
      const Sample from = corners[side];
      const Sample to = corners[(side + 1) % 4];
      const std::int64_t pieces = whole[side] ? 1 : std::abs(to.i - from.i + to.j - from.j);
      const auto along = [&](std::int64_t piece) {
        return Sample{from.i + (to.i - from.i) / pieces * piece, from.j + (to.j - from.j) / pieces * piece};
      };
      for (std::int64_t piece = 0; piece < pieces; ++piece) {
        add_measured(middle, along(piece), along(piece + 1));
      }
    }
  }

  const Raster& heights_;
  const Raster* holes_;
  Window vertices_;
  std::int64_t step_;
  TerrainLod lod_;
};

}  // namespace

int terrain_lod_count(const Window& vertices) {
  int count = 1;
  while (std::int64_t{2} << count < std::min(vertices.width(), vertices.height())) {
    ++count;
  }
  return count;
}

TerrainLod terrain_lod(const Raster& heights, const Raster* holes, const Window& vertices, int level) {
  return LodMaker(heights, holes, vertices, std::int64_t{1} << level).make();
}

}  // namespace croft
