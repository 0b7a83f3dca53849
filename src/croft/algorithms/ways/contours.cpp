#include "croft/algorithms/ways/contours.hpp"

#include <array>
#include <map>

#include "croft/algorithms/curves/segment_math.hpp"

namespace croft {
namespace {

struct Knot {
  std::int64_t i = 0, j = 0;

  auto operator<=>(const Knot&) const = default;
};

// An edge of the lattice, from its enclosed end to its other.
using CrossedEdge = std::pair<Knot, Knot>;

class Contourer {
 public:
  Contourer(const Raster& raster, double level, Enclosed enclosed)
      : raster_(raster), window_(raster.window()), level_(level), above_(enclosed == Enclosed::at_or_above) {}

  std::vector<Loop> loops() {
    for (std::int64_t j = window_.south - 1; j < window_.north; ++j) {
      int before = 0;
      for (std::int64_t i = window_.west; i <= window_.east; ++i) {
        const int here = (is_enclosed({i, j}) ? 1 : 0) + (is_enclosed({i, j + 1}) ? 1 : 0);
        if ((before + here) % 4 != 0) {
          link({{{i - 1, j}, {i, j}, {i, j + 1}}});
          link({{{i - 1, j}, {i, j + 1}, {i - 1, j + 1}}});
        }
        before = here;
      }
    }
    std::vector<Loop> found;
    while (!next_.empty()) {
      Loop loop;
      for (auto at = next_.begin(); at != next_.end();) {
        if (const Vec2 place = place_on(at->first); loop.empty() || (place != loop.back() && place != loop[0])) {
          loop.push_back(place);
        }
        const CrossedEdge following = at->second;
        next_.erase(at);
        at = next_.find(following);
      }
      if (loop.size() >= 3) {
        found.push_back(std::move(loop));
      }
    }
    return found;
  }

 private:
  bool exists(Knot at) const { return window_.contains({window_.spacing, at.i, at.j, at.i + 1, at.j + 1}); }
  bool is_enclosed(Knot at) const { return exists(at) && (raster_.at(at.i, at.j) >= level_) == above_; }
  Vec2 place_of(Knot at) const { return {window_.place(at.i), window_.place(at.j)}; }

  Vec2 place_on(const CrossedEdge& edge) const {
    const auto [in, out] = edge;
    if (!exists(out)) {
      return place_of(in);
    }
    const double from = raster_.at(in.i, in.j);
    return part_way(place_of(in), place_of(out), (level_ - from) / (raster_.at(out.i, out.j) - from));
  }

  // The corners are counter-clockwise.
  void link(const std::array<Knot, 3>& corners) {
    std::optional<CrossedEdge> leaving;
    CrossedEdge entering;
    for (std::size_t side = 0; side < corners.size(); ++side) {
      const Knot from = corners[side];
      const Knot to = corners[(side + 1) % corners.size()];
      if (is_enclosed(from) && !is_enclosed(to)) {
        leaving = {from, to};
      } else if (is_enclosed(to) && !is_enclosed(from)) {
        entering = {to, from};
      }
    }
    if (leaving) {
      next_[*leaving] = entering;
    }
  }

  const Raster& raster_;
  Window window_;
  double level_;
  bool above_;
  std::map<CrossedEdge, CrossedEdge> next_;
};

}  // namespace

std::vector<Loop> contours_of(const Raster& raster, double level, Enclosed enclosed) {
  return Contourer(raster, level, enclosed).loops();
}

}  // namespace croft
