#include "croft/algorithms/raster/height_field.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "croft/core/error.hpp"

namespace croft {

HeightField::HeightField(Raster heights, const Region& extent) : samples_(std::move(heights)), extent_(extent) {
  Level level{static_cast<int>(samples_.window().width()) - 1, static_cast<int>(samples_.window().height()) - 1};
  ensure(level.columns > 0 && level.rows > 0 && !extent.empty(), "a height field has an area");
  squares_per_metre_ = {level.columns / extent.width(), level.rows / extent.height()};
  level.tops.reserve(static_cast<std::size_t>(level.columns) * level.rows);
  for (int j = 0; j < level.rows; ++j) {
    for (int i = 0; i < level.columns; ++i) {
      const auto [low, high] = std::minmax({sample(i, j), sample(i + 1, j), sample(i, j + 1), sample(i + 1, j + 1)});
      level.tops.push_back(static_cast<float>(high));
      range_ = {std::min(range_.low, low), std::max(range_.high, high)};
    }
  }
  levels_.push_back(std::move(level));
  while (levels_.back().tops.size() > 1) {
    const Level& fine = levels_.back();
    Level coarse{(fine.columns + 1) / 2, (fine.rows + 1) / 2};
    coarse.tops.assign(static_cast<std::size_t>(coarse.columns) * coarse.rows, std::numeric_limits<float>::lowest());
    for (int j = 0; j < fine.rows; ++j) {
      for (int i = 0; i < fine.columns; ++i) {
        float& top = coarse.tops[static_cast<std::size_t>(j / 2) * coarse.columns + i / 2];
        top = std::max(top, fine.top(i, j));
      }
    }
    levels_.push_back(std::move(coarse));
  }
}

HeightField::Spot HeightField::spot_at(Vec2 place) const {
  const Level& squares = levels_[0];
  const double x = std::clamp<double>((place.x - extent_.west) * squares_per_metre_.x, 0, squares.columns);
  const double y = std::clamp<double>((place.y - extent_.south) * squares_per_metre_.y, 0, squares.rows);
  const int i = std::min(static_cast<int>(x), squares.columns - 1);
  const int j = std::min(static_cast<int>(y), squares.rows - 1);
  return {i, j, x - i, y - j};
}

double HeightField::height_in(const Spot& spot) const {
  const auto [i, j, x, y] = spot;
  const int east = x > y ? 1 : 0;
  const double corner = sample(i + east, j + 1 - east);
  return sample(i, j) + (corner - sample(i, j)) * std::max(x, y) + (sample(i + 1, j + 1) - corner) * std::min(x, y);
}

double HeightField::height_at(Vec2 place) const { return height_in(spot_at(place)); }

Vec3 HeightField::normal_at(Vec2 place) const {
  const auto normal = [&](int i, int j) {
    const int west = std::max(i - 1, 0);
    const int east = std::min(i + 1, levels_[0].columns);
    const int south = std::max(j - 1, 0);
    const int north = std::min(j + 1, levels_[0].rows);
    return Vec3{(sample(west, j) - sample(east, j)) * squares_per_metre_.x * (east - west == 2 ? 0.5 : 1),
                (sample(i, south) - sample(i, north)) * squares_per_metre_.y * (north - south == 2 ? 0.5 : 1), 1};
  };
  const auto [i, j, x, y] = spot_at(place);
  return normalized(lerp(lerp(normal(i, j), normal(i + 1, j), x), lerp(normal(i, j + 1), normal(i + 1, j + 1), x), y));
}

std::optional<double> HeightField::hit_square(const Ray& ray, int i, int j, Range over) const {
  const auto clearance = [&](double distance) {
    const Vec3 place = ray.at(distance);
    return place.z - height_in({i, j, place.x - i, place.y - j});
  };
  double from = over.low;
  double above = clearance(from);
  if (above <= 0) {
    return from;
  }
  // Clearance is linear on each side of the diagonal.
  const double diagonal = (ray.origin.y - j - ray.origin.x + i) / (ray.direction.x - ray.direction.y);
  for (const double to : {diagonal, over.high}) {
    if (to > from && to <= over.high) {
      const double next = clearance(to);
      if (next <= 0) {
        return from + (to - from) * above / (above - next);
      }
      from = to;
      above = next;
    }
  }
  return std::nullopt;
}

std::optional<double> HeightField::march(const Ray& ray, Range over) const {
  const Vec3 slowness = ray.slowness();
  const int east = slowness.x > 0 ? 1 : 0;
  const int north = slowness.y > 0 ? 1 : 0;
  const auto column_at = [&](int line) { return (line - ray.origin.x) * slowness.x; };
  const auto row_at = [&](int line) { return (line - ray.origin.y) * slowness.y; };

  // A ray from afar starts in large blocks. One from within mostly starts near the ground.
  const int last = static_cast<int>(levels_.size()) - 1;
  int level = std::min(last, over.low > 0 ? 6 : 1);
  double from = over.low;
  int i = std::clamp(static_cast<int>(ray.at(from).x), 0, levels_[0].columns - 1) >> level;
  int j = std::clamp(static_cast<int>(ray.at(from).y), 0, levels_[0].rows - 1) >> level;
  while (true) {
    const double to_column = column_at((i + east) << level);
    const double to_row = row_at((j + north) << level);
    const double to = std::min({to_column, to_row, over.high});
    const double top = levels_[level].top(i, j);
    if (std::min(ray.at(from).z, ray.at(to).z) <= top) {
      if (level > 0) {
        from = std::max(from, std::min(to, slowness.z < 0 ? (top - ray.origin.z) * slowness.z : from));
        --level;
        const bool past_column = column_at((2 * i + 1) << level) <= from;
        const bool past_row = row_at((2 * j + 1) << level) <= from;
        i = std::min(2 * i + (past_column ? east : 1 - east), levels_[level].columns - 1);
        j = std::min(2 * j + (past_row ? north : 1 - north), levels_[level].rows - 1);
        continue;
      }
      if (const auto distance = hit_square(ray, i, j, {from, to})) {
        return distance;
      }
    }
    const int across = to_column <= to_row ? 1 : 0;
    const int next_i = i + across * (2 * east - 1);
    const int next_j = j + (1 - across) * (2 * north - 1);
    if (to >= over.high || std::min(next_i, next_j) < 0 || next_i >= levels_[level].columns ||
        next_j >= levels_[level].rows) {
      return std::nullopt;
    }
    const int rise = ((i ^ next_i) | (j ^ next_j)) > 1 ? 1 : 0;  // On leaving the block of the level above.
    from = std::max(from, to);
    level += rise;
    i = next_i >> rise;
    j = next_j >> rise;
  }
}

std::optional<double> HeightField::hit(const Ray& ray, double reach) const {
  const Vec3 scale{squares_per_metre_.x, squares_per_metre_.y, 1};
  const Ray local{(ray.origin - Vec3{extent_.west, extent_.south, 0}) * scale, ray.direction * scale};
  const Vec3 slowness = local.slowness();
  Range over{0, reach};
  const auto clip = [&](double origin, double pace, double low, double high) {
    const double a = (low - origin) * pace;
    const double b = (high - origin) * pace;
    over = {std::max(over.low, std::min(a, b)), std::min(over.high, std::max(a, b))};
  };
  clip(local.origin.x, slowness.x, 0, levels_[0].columns);
  clip(local.origin.y, slowness.y, 0, levels_[0].rows);
  clip(local.origin.z, slowness.z, -kInfinity, range_.high + 1);
  return over.low < over.high ? march(local, over) : std::nullopt;
}

}  // namespace croft
