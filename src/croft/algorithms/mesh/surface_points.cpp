#include "croft/algorithms/mesh/surface_points.hpp"

#include <algorithm>
#include <cmath>

#include "croft/core/error.hpp"

namespace croft {
namespace {

constexpr std::size_t kMostSurfacePoints = 10'000'000;

// A part of a face, with the normal at each of its corners.
struct Patch {
  Triangle corners, normals;
  double area = 0;
  std::uint64_t key = 0;
};

class PatchSower {
 public:
  PatchSower(const Region& region, double density, Random random)
      : region_(region), density_(density), random_(random) {}

  void sow(Patch patch, std::uint32_t mesh) {
    const Box box = bounds_of(patch.corners);
    if (box.max.x < region_.west || box.min.x >= region_.east || box.max.y < region_.south ||
        box.min.y >= region_.north) {
      return;
    }
    const auto& [a, b, c] = patch.corners;
    const std::array squares{dot(b - a, b - a), dot(c - b, c - b), dot(a - c, a - c)};
    const auto from = static_cast<std::size_t>(std::ranges::max_element(squares) - squares.begin());
    if (squares[from] <= kSurfacePatchSize * kSurfacePatchSize) {
      fill(patch, box, mesh);
      return;
    }
    const std::size_t to = (from + 1) % 3;
    for (const std::size_t moved : {from, to}) {
      Patch half{patch.corners, patch.normals, patch.area / 2, combine(patch.key, moved)};
      half.corners[moved] = (patch.corners[from] + patch.corners[to]) * 0.5;
      half.normals[moved] = (patch.normals[from] + patch.normals[to]) * 0.5;
      sow(half, mesh);
    }
  }

  SurfacePoints points;

 private:
  void fill(const Patch& patch, const Box& box, std::uint32_t mesh) {
    // Rounded up or down at random, which is right on average however small the patch.
    const auto count = static_cast<std::uint64_t>(patch.area * density_ + random_.fraction(patch.key));
    for (std::uint64_t number = 0; number < count; ++number) {
      const std::uint64_t id = combine(patch.key, number);
      Vec2 weights{random_.fraction(id), unit_fraction(mix(random_.bits(id)))};
      weights = weights.x + weights.y > 1 ? Vec2{1, 1} - weights : weights;
      const auto blended = [&](const Triangle& at) {
        return at[0] + ((at[1] - at[0]) * weights.x + (at[2] - at[0]) * weights.y);
      };
      const Vec3 near = blended(patch.corners);
      // Rounding must not take it out of the box, by which regions find it.
      const Vec3 place{std::clamp(near.x, box.min.x, box.max.x), std::clamp(near.y, box.min.y, box.max.y), near.z};
      if (region_.contains(place.x, place.y)) {
        points.ids.push_back(id);
        points.positions.push_back(place);
        points.normals.push_back(normalized(blended(patch.normals)));
        points.meshes.push_back(mesh);
      }
    }
    if (points.ids.size() > kMostSurfacePoints) {
      throw Error("this would be more than 10 million points in one place; lower the density");
    }
  }

  Region region_;
  double density_;
  Random random_;
};

}  // namespace

SurfacePoints surface_points(const MeshIndex& index, const Region& region, double density, const PatternKeys& keys) {
  PatchSower sower(region, density, keys.random);
  const Box column{{region.west, region.south, -kInfinity}, {region.east, region.north, kInfinity}};
  index.faces_touching(column, [&](std::uint32_t number, std::uint32_t face) {
    const Mesh& mesh = index.meshes()[number];
    Patch patch{.corners = mesh.face(face), .key = combine(combine(keys.salt, index.meshes().rows.ids[number]), face)};
    patch.area = area_of(patch.corners);
    for (std::size_t corner = 0; corner < 3; ++corner) {
      patch.normals[corner] =
          mesh.normals.empty() ? normal_of(patch.corners) : to_vec3(mesh.normals[3 * std::size_t{face} + corner]);
    }
    sower.sow(patch, number);
  });
  return std::move(sower.points);
}

}  // namespace croft
