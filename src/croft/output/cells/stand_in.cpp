#include "croft/output/cells/stand_in.hpp"

#include <algorithm>

#include "croft/data/mesh.hpp"

namespace croft {
namespace {

constexpr std::size_t kBoxTriangles = 12;
// A square of this many times a circle's radius to its corners is as wide as the circle, on average.
constexpr double kCornerReach = 1.11;

std::array<float, 4> color_by_area(const ModelPart& part) {
  Vec3 sum;
  double total = 1e-30;
  for (std::size_t corner = 0; corner < part.indices.size(); ++corner) {
    const auto position = [&](std::size_t which) {
      return to_vec3(part.positions[part.indices[corner / 3 * 3 + which]]);
    };
    const double area = area_of({position(0), position(1), position(2)});
    sum = sum + to_vec3(part.colors[part.indices[corner]]) * area;
    total += area;
  }
  const auto [red, green, blue] = to_float3(sum * (1 / total));
  return {red, green, blue, 1};
}

// A ring of four corners, counter-clockwise from above.
void add_ring(ModelPart& shape, Vec3 middle, Vec2 first, Vec2 second) {
  for (const Vec2 corner : {first, second, first * -1, second * -1}) {
    shape.positions.push_back(to_float3(middle + Vec3{corner.x, corner.y, 0}));
  }
}

}  // namespace

ModelPart stand_in_for(const ModelPart& part) {
  if (part.indices.size() <= 3 * kBoxTriangles) {
    return part;
  }
  Box all, top;
  std::ranges::for_each(part.positions, [&](const auto& position) { all.include(to_vec3(position)); });
  const Vec3 middle = all.center();
  const Vec3 half = all.size() * 0.5;
  const auto spread = [&](const auto& position) { return length(to_vec3(position).plan() - middle.plan()); };
  for (const auto& position : part.positions) {
    if (position[2] >= all.max.z - half.z / 5) {
      top.include(to_vec3(position));
    }
  }
  ModelPart shape;
  if (top.size().x * top.size().y > 2 * half.x * half.y) {
    for (const Metres z : {all.min.z, all.max.z}) {
      add_ring(shape, {middle.x, middle.y, z}, {half.x, half.y}, {-half.x, half.y});
    }
    shape.indices = {4, 5, 6, 4, 6, 7, 2, 1, 0, 3, 2, 0};
    for (std::uint32_t corner = 0; corner < 4; ++corner) {
      const std::uint32_t next = (corner + 1) % 4;
      shape.indices.insert(shape.indices.end(), {corner, next, next + 4, corner, next + 4, corner + 4});
    }
  } else {
    const Metres widest = std::ranges::max(part.positions, {}, spread)[2];
    add_ring(shape, {middle.x, middle.y, widest}, {kCornerReach * half.x, 0}, {0, kCornerReach * half.y});
    shape.positions.push_back(to_float3({middle.x, middle.y, all.min.z}));
    shape.positions.push_back(to_float3({middle.x, middle.y, all.max.z}));
    for (std::uint32_t corner = 0; corner < 4; ++corner) {
      const std::uint32_t next = (corner + 1) % 4;
      shape.indices.insert(shape.indices.end(), {next, corner, 4, corner, next, 5});
    }
  }
  shape.colors.assign(shape.positions.size(), color_by_area(part));
  return shape;
}

}  // namespace croft
