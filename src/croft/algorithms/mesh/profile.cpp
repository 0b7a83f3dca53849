#include "croft/algorithms/mesh/profile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/core/error.hpp"

namespace croft {
namespace {

// Positive for a turn to the left, and 0 where the three are in line but for rounding.
double turn_at(Vec2 a, Vec2 b, Vec2 c) {
  const double turn = cross(b - a, c - a);
  return std::fabs(turn) > 1e-9 * length(b - a) * length(c - a) ? turn : 0;
}

bool edges_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const auto lies_on = [](Vec2 place, Vec2 from, Vec2 to) {
    return turn_at(from, to, place) == 0 && dot(place - from, place - to) <= 0;
  };
  return (turn_at(a, b, c) * turn_at(a, b, d) < 0 && turn_at(c, d, a) * turn_at(c, d, b) < 0) || lies_on(a, c, d) ||
         lies_on(b, c, d) || lies_on(c, a, b) || lies_on(d, a, b);
}

void check_is_simple(const Profile& profile) {
  const std::size_t count = profile.points.size();
  for (std::size_t first = 0; first < count; ++first) {
    const Vec2 from = profile.points[first];
    for (std::size_t second = first + 2; second < count - (first == 0 ? 1 : 0); ++second) {
      if (const Vec2 other = profile.points[second];
          edges_meet(from, profile.end_of(first), other, profile.end_of(second))) {
        throw Error(
            fmt::format("the profile's edges from [{}, {}] and from [{}, {}] meet; list its points in order "
                        "around it",
                        from.x, from.y, other.x, other.y));
      }
    }
  }
}

double doubled_area_of(const Profile& profile) {
  double area = 0;
  for (std::size_t edge = 0; edge < profile.edge_count(); ++edge) {
    area += turn_at(profile.points[0], profile.points[edge], profile.end_of(edge));
  }
  return area;
}

}  // namespace

Profile make_profile(std::vector<Vec2> points, bool closed) {
  points.erase(std::ranges::unique(points).begin(), points.end());
  if (points.size() > 1 && points.front() == points.back()) {
    points.pop_back();
    closed = true;
  }
  if (points.size() < (closed ? 3U : 2U)) {
    throw Error("a profile needs two different points, and a closed one three; add more");
  }
  Profile profile{std::move(points), closed};
  if (closed) {
    check_is_simple(profile);
    if (doubled_area_of(profile) == 0) {
      throw Error("the closed profile's points are all in one line; leave it open, or move one");
    }
  }
  if (closed ? doubled_area_of(profile) < 0 : profile.points.front().x < profile.points.back().x) {
    std::ranges::reverse(profile.points);
  }
  return profile;
}

Profile subdivided(const Profile& profile, double widest) {
  Profile finer{{}, profile.closed};
  for (std::size_t edge = 0; edge < profile.edge_count(); ++edge) {
    const Vec2 along = profile.end_of(edge) - profile.points[edge];
    const double steps = std::max(1.0, std::ceil(std::fabs(along.x) / widest - 1e-9));
    for (std::size_t step = 0; step < static_cast<std::size_t>(steps); ++step) {
      finer.points.push_back(profile.points[edge] + along * (static_cast<double>(step) / steps));
    }
  }
  if (!profile.closed) {
    finer.points.push_back(profile.points.back());
  }
  return finer;
}

}  // namespace croft
