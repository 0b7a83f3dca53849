#include "croft/algorithms/mesh/convex_hull.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "croft/core/error.hpp"

namespace croft {
namespace {

// Places are compared on a grid, where products of three differences fit 63 bits, so every test is exact.
constexpr double kHullSteps = 1 << 20;

using GridPlace = std::array<std::int64_t, 3>;
using HullCorners = std::array<std::uint32_t, 3>;

class Hull {
 public:
  explicit Hull(std::span<const Vec3> places) {
    Box box;
    std::ranges::for_each(places, [&](Vec3 place) { box.include(place); });
    const Metres step = std::max({box.size().x, box.size().y, box.size().z, 1e-9}) / kHullSteps;
    const auto add = [&](Vec3 place) {
      const auto steps = [step](Metres offset) { return static_cast<std::int64_t>(std::floor(offset / step + 0.5)); };
      places_.push_back(place);
      grid_.push_back({steps(place.x - box.min.x), steps(place.y - box.min.y), steps(place.z - box.min.z)});
    };
    std::ranges::for_each(places, add);
    if (!start()) {
      for (const Vec3 aside : {Vec3{2 * step, 0, 0}, Vec3{0, 2 * step, 0}, Vec3{0, 0, 2 * step}}) {
        add(box.center() + aside);
        add(box.center() - aside);
      }
      ensure(start(), "places that were thickened are not flat");
    }
    for (std::uint32_t face = 0; face < faces_.size(); ++face) {
      if (!faces_[face].outside.empty()) {
        grow_from(face);
      }
    }
  }

  std::vector<Triangle> triangles() const {
    std::vector<Triangle> found;
    for (const Face& face : faces_) {
      if (!face.removed) {
        found.push_back({places_[face.corners[0]], places_[face.corners[1]], places_[face.corners[2]]});
      }
    }
    return found;
  }

 private:
  struct Face {
    HullCorners corners;
    std::vector<std::uint32_t> outside;
    bool removed = false;
  };

  GridPlace between(std::uint32_t from, std::uint32_t to) const {
    return {grid_[to][0] - grid_[from][0], grid_[to][1] - grid_[from][1], grid_[to][2] - grid_[from][2]};
  }
  GridPlace normal(const HullCorners& corners) const {
    const GridPlace u = between(corners[0], corners[1]), v = between(corners[0], corners[2]);
    return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
  }
  std::int64_t height(const HullCorners& corners, std::uint32_t place) const {
    const GridPlace up = normal(corners), offset = between(corners[0], place);
    return up[0] * offset[0] + up[1] * offset[1] + up[2] * offset[2];
  }

  // With a large tetrahedron, if there is any.
  bool start() {
    std::vector<std::uint32_t> all(grid_.size());
    std::iota(all.begin(), all.end(), 0);
    const auto size = [](const GridPlace& v) { return std::abs(v[0]) + std::abs(v[1]) + std::abs(v[2]); };
    const std::uint32_t a = std::ranges::min(all, {}, [&](std::uint32_t place) { return grid_[place]; });
    std::uint32_t b = std::ranges::max(all, {}, [&](std::uint32_t place) { return size(between(a, place)); });
    std::uint32_t c = std::ranges::max(all, {}, [&](std::uint32_t place) { return size(normal({a, b, place})); });
    const std::uint32_t d =
        std::ranges::max(all, {}, [&](std::uint32_t place) { return std::abs(height({a, b, c}, place)); });
    if (height({a, b, c}, d) == 0) {
      return false;
    }
    if (height({a, b, c}, d) > 0) {
      std::swap(b, c);
    }
    add_faces({{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}}, std::move(all));
    return true;
  }

  void add_faces(const std::vector<HullCorners>& added, std::vector<std::uint32_t> loose) {
    for (const HullCorners& corners : added) {
      for (std::size_t side = 0; side < 3; ++side) {
        owners_[{corners[side], corners[(side + 1) % 3]}] = static_cast<std::uint32_t>(faces_.size());
      }
      Face& face = faces_.emplace_back(Face{corners});
      const auto is_outside = [&](std::uint32_t place) { return height(corners, place) > 0; };
      std::ranges::copy_if(loose, std::back_inserter(face.outside), is_outside);
      std::erase_if(loose, is_outside);
    }
  }

  // Replaces all faces that the furthest place outside this one can see.
  void grow_from(std::uint32_t first) {
    const std::uint32_t apex = std::ranges::max(
        faces_[first].outside, {}, [&](std::uint32_t place) { return height(faces_[first].corners, place); });
    std::vector<std::uint32_t> seen{first};
    std::vector<std::uint32_t> loose;
    std::vector<HullCorners> added;
    faces_[first].removed = true;
    while (!seen.empty()) {
      Face& face = faces_[seen.back()];
      seen.pop_back();
      std::ranges::copy(std::exchange(face.outside, {}), std::back_inserter(loose));
      for (std::size_t side = 0; side < 3; ++side) {
        const std::uint32_t from = face.corners[side], to = face.corners[(side + 1) % 3];
        const std::uint32_t beyond = owners_.at({to, from});
        if (height(faces_[beyond].corners, apex) <= 0) {
          added.push_back({from, to, apex});
        } else if (!std::exchange(faces_[beyond].removed, true)) {
          seen.push_back(beyond);
        }
      }
    }
    add_faces(added, std::move(loose));
  }

  std::vector<Vec3> places_;
  std::vector<GridPlace> grid_;
  std::vector<Face> faces_;
  /// The latest face to run along each edge in that direction.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> owners_;
};

}  // namespace

std::vector<Triangle> convex_hull(std::span<const Vec3> places) {
  return places.empty() ? std::vector<Triangle>() : Hull(places).triangles();
}

}  // namespace croft
