#include "croft/algorithms/mesh/primitives.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>
#include <vector>

#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/core/hash.hpp"

// Each shape is made 2 wide and 1 high, and scaled afterwards.

namespace croft {
namespace {

// A multiple of four, so that a round shape touches all four sides of its box.
constexpr int kRoundSides = 12;

/// Corner `step` of a round shape of radius 1, counter-clockwise from +X.
constexpr Vec3 round_corner(int step) {
  constexpr double kCos30 = std::numbers::sqrt3 / 2;
  constexpr std::array<double, kRoundSides> kCosines{1,  kCos30,  0.5,  0, -0.5, -kCos30,
                                                     -1, -kCos30, -0.5, 0, 0.5,  kCos30};
  return {kCosines[step % kRoundSides], kCosines[(step + 9) % kRoundSides], 0};
}

struct ShapeCorner {
  Vec3 position, normal;
};

/// Shares a vertex that is already there.
void add_corner(ModelPart& part, const ShapeCorner& corner) {
  const auto position = to_float3(corner.position), normal = to_float3(normalized(corner.normal));
  std::uint32_t index = 0;
  while (index < part.positions.size() && (part.positions[index] != position || part.normals[index] != normal)) {
    ++index;
  }
  if (index == part.positions.size()) {
    part.positions.push_back(position);
    part.normals.push_back(normal);
  }
  part.indices.push_back(index);
}

/// A convex polygon. Triangles with a repeated corner, as at a pole, are left out.
void add_smooth_face(ModelPart& part, const std::vector<ShapeCorner>& corners) {
  for (std::size_t last = 2; last < corners.size(); ++last) {
    const ShapeCorner &a = corners[0], &b = corners[last - 1], &c = corners[last];
    if (a.position != b.position && b.position != c.position && c.position != a.position) {
      add_corner(part, a);
      add_corner(part, b);
      add_corner(part, c);
    }
  }
}

void add_flat_face(ModelPart& part, const std::vector<Vec3>& positions) {
  const Vec3 normal = cross(positions[1] - positions[0], positions[2] - positions[0]);
  std::vector<ShapeCorner> corners(positions.size());
  std::ranges::transform(positions, corners.begin(), [&](Vec3 position) { return ShapeCorner{position, normal}; });
  add_smooth_face(part, corners);
}

/// A square base, with each corner joined to its place in `top`.
ModelPart square_shape(const std::array<Vec3, 4>& top) {
  constexpr std::array<Vec3, 4> kBase{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}};
  ModelPart part;
  const auto add = [&](std::vector<Vec3> face) {
    face.erase(std::ranges::unique(face).begin(), face.end());
    if (face.size() >= 3) {
      add_flat_face(part, face);
    }
  };
  add({kBase.rbegin(), kBase.rend()});
  add({top.begin(), top.end()});
  for (std::size_t k = 0; k < 4; ++k) {
    add({kBase[k], kBase[(k + 1) % 4], top[(k + 1) % 4], top[k]});
  }
  return part;
}

/// A circle on a round shape, with the normal's parts outwards and upwards.
struct ShapeRing {
  double radius, z;
  Vec2 normal;
};

/// Rings from the bottom up, closed by discs.
ModelPart round_shape(const std::vector<ShapeRing>& rings) {
  const auto corner = [](const ShapeRing& ring, int step) {
    return ShapeCorner{round_corner(step) * ring.radius + Vec3{0, 0, ring.z},
                       round_corner(step) * ring.normal.x + Vec3{0, 0, ring.normal.y}};
  };
  ModelPart part;
  std::vector<ShapeCorner> bottom, top;
  for (int step = 0; step < kRoundSides; ++step) {
    for (std::size_t k = 1; k < rings.size(); ++k) {
      const ShapeRing &low = rings[k - 1], &high = rings[k];
      add_smooth_face(part, {corner(low, step), corner(low, step + 1), corner(high, step + 1), corner(high, step)});
    }
    bottom.push_back({corner(rings.front(), kRoundSides - step).position, {0, 0, -1}});
    top.push_back({corner(rings.back(), step).position, {0, 0, 1}});
  }
  add_smooth_face(part, bottom);
  add_smooth_face(part, top);
  return part;
}

ModelPart sphere_shape() {
  std::vector<ShapeRing> rings;
  for (int step = 0; step <= kRoundSides / 2; ++step) {
    const Vec3 turn = round_corner(step);
    rings.push_back({turn.y, (1 - turn.x) / 2, {turn.y, -2 * turn.x}});
  }
  return round_shape(rings);
}

/// Three staggered rings of jittered corners, under a peak that is off centre.
ModelPart rock_shape() {
  constexpr int kCorners = kRoundSides / 2;
  constexpr std::array<ShapeRing, 3> kRings{{{0.8, 0}, {1, 0.38}, {0.64, 0.8}}};
  std::array<std::array<Vec3, kCorners>, 3> rings;
  const Vec3 peak{0.16, -0.1, 1};
  Box box;
  box.include(peak);
  for (int level = 0; level < 3; ++level) {
    for (int k = 0; k < kCorners; ++k) {
      const auto jitter = [&](int axis) { return unit_fraction(hash_square(7 + axis, level, k)) - 0.5; };
      const int step = 2 * k + level;
      const Vec3 outwards = round_corner(step) * (1 + 0.34 * jitter(0)) + round_corner(step + 3) * (0.4 * jitter(1));
      rings[level][k] =
          outwards * kRings[level].radius + Vec3{0, 0, kRings[level].z + (level > 0 ? 0.26 * jitter(2) : 0)};
      box.include(rings[level][k]);
    }
  }
  const auto fit = [&](Vec3 p) {
    return Vec3{2 * (p.x - box.min.x) / box.size().x - 1, 2 * (p.y - box.min.y) / box.size().y - 1, p.z};
  };
  const auto at = [&](int level, int k) { return fit(rings[level][k % kCorners]); };
  ModelPart part;
  add_flat_face(part, {at(0, 5), at(0, 4), at(0, 3), at(0, 2), at(0, 1), at(0, 0)});
  for (int k = 0; k < kCorners; ++k) {
    for (int level = 0; level < 2; ++level) {
      add_flat_face(part, {at(level, k), at(level, k + 1), at(level + 1, k)});
      add_flat_face(part, {at(level, k + 1), at(level + 1, k + 1), at(level + 1, k)});
    }
    add_flat_face(part, {at(2, k), at(2, k + 1), fit(peak)});
  }
  return part;
}

ModelPart primitive_shape(Primitive primitive) {
  switch (primitive) {
    case Primitive::box:
      return square_shape({{{-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}}});
    case Primitive::pyramid:
      return square_shape({{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}}});
    case Primitive::wedge:
      return square_shape({{{-1, -1, 0}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 0}}});
    case Primitive::cone:
      return round_shape({{1, 0, {1, 1}}, {0, 1, {1, 1}}});
    case Primitive::cylinder:
      return round_shape({{1, 0, {1, 0}}, {1, 1, {1, 0}}});
    case Primitive::sphere:
      return sphere_shape();
    case Primitive::rock:
      break;
  }
  return rock_shape();
}

}  // namespace

Model make_primitive(Primitive primitive, Vec3 size, const Material& material) {
  ModelPart part = transformed(primitive_shape(primitive), Affine::from({}, {}, {size.x / 2, size.y / 2, size.z}));
  part.material = material;
  return {{std::move(part)}};
}

}  // namespace croft
