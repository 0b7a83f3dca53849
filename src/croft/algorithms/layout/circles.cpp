#include "croft/algorithms/layout/circles.hpp"

#include <algorithm>

#include "croft/core/hash.hpp"
#include "croft/core/lattice.hpp"

namespace croft {
namespace {

constexpr double kMostSquaresAcross = 32;

bool holds(const Circle& circle, Vec2 place) { return length(place - circle.center) <= circle.radius * (1 + 1e-12); }

Circle circle_on(Vec2 a, Vec2 b) { return {(a + b) * 0.5, length(b - a) / 2}; }

Circle circle_through(Vec2 a, Vec2 b, Vec2 c) {
  const Vec2 u = b - a;
  const Vec2 v = c - a;
  const double twice_area = 2 * cross(u, v);
  if (twice_area == 0) {
    return std::max({circle_on(a, b), circle_on(a, c), circle_on(b, c)},
                    [](const Circle& one, const Circle& other) { return one.radius < other.radius; });
  }
  const Vec2 center = Vec2{v.y * dot(u, u) - u.y * dot(v, v), u.x * dot(v, v) - v.x * dot(u, u)} * (1 / twice_area);
  return {a + center, length(center)};
}

bool meet(const Circle& a, const Circle& b) {
  const Vec2 apart = a.center - b.center;
  return dot(apart, apart) < (a.radius + b.radius) * (a.radius + b.radius);
}

// Whether `stops` is true for any square that the circle's box touches.
template <class Stops>
bool any_square(const Circle& circle, Metres side, const Stops& stops) {
  const auto [x, y] = circle.center;
  for (auto j = square_index(y - circle.radius, side); j <= square_index(y + circle.radius, side); ++j) {
    for (auto i = square_index(x - circle.radius, side); i <= square_index(x + circle.radius, side); ++i) {
      if (stops(hash_square(0, i, j))) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

Circle enclosing_circle(std::span<const Vec2> places) {
  // It takes linear time only in an order that looks random.
  std::vector<Vec2> all(places.begin(), places.end());
  std::ranges::sort(all, {}, [](Vec2 place) { return combine_number(combine_number(0, place.x), place.y); });
  all.erase(std::ranges::unique(all).begin(), all.end());
  Circle circle{all.empty() ? Vec2{} : all[0]};
  for (std::size_t i = 1; i < all.size(); ++i) {
    if (holds(circle, all[i])) {
      continue;
    }
    circle = {all[i]};
    for (std::size_t j = 0; j < i; ++j) {
      if (holds(circle, all[j])) {
        continue;
      }
      circle = circle_on(all[i], all[j]);
      for (std::size_t k = 0; k < j; ++k) {
        circle = holds(circle, all[k]) ? circle : circle_through(all[i], all[j], all[k]);
      }
    }
  }
  for (const Vec2 place : all) {
    circle.radius = std::max(circle.radius, length(place - circle.center));
  }
  return circle;
}

void CircleSet::add(const Circle& circle) {
  if (2 * circle.radius > kMostSquaresAcross * side_) {
    large_.push_back(circle);
    return;
  }
  any_square(circle, side_, [&](std::uint64_t square) {
    squares_[square].push_back(circle);
    return false;
  });
}

bool CircleSet::overlaps(const Circle& circle) const {
  const auto meets = [&](const Circle& other) { return meet(circle, other); };
  return std::ranges::any_of(large_, meets) || any_square(circle, side_, [&](std::uint64_t square) {
           const auto found = squares_.find(square);
           return found != squares_.end() && std::ranges::any_of(found->second, meets);
         });
}

}  // namespace croft
