#include "croft/algorithms/blocks/solid_primitives.hpp"

#include <algorithm>

#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

Solid plain_solid() { return {.materials = {{.name = "plain", .color = {0.5, 0.5, 0.5, 1}}}}; }

// Counter-clockwise from +X.
Loop oval_of(Vec2 size, int sides) {
  Loop loop;
  for (int side = 0; side < sides; ++side) {
    const auto [sin, cos] = maths::sin_cos_degrees(360.0 * side / sides);
    loop.push_back({cos * size.x / 2, sin * size.y / 2});
  }
  return loop;
}

// An outline in X and Z, drawn along Y.
Solid standing_prism(const Loop& outline, Metres depth) {
  return transformed(prism_solid({outline}, {-depth / 2, depth / 2}), {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}});
}

}  // namespace

Solid prism_solid(const Polygon& polygon, Range heights) {
  Solid solid = plain_solid();
  for (const double height : {heights.low, heights.high}) {
    for (const Loop& loop : polygon) {
      std::ranges::for_each(loop, [&](Vec2 at) { solid.vertices.push_back(Vec3{at.x, at.y, height} + Vec3{}); });
    }
  }
  const std::uint32_t above = solid.vertices.size() / 2;
  solid.faces.resize(2);
  std::uint32_t first = 0;
  for (const Loop& loop : polygon) {
    std::vector<std::uint32_t> bottom, top;
    for (std::uint32_t at = 0, count = loop.size(); at < count; ++at) {
      const std::uint32_t from = first + at, to = first + (at + 1) % count;
      bottom.push_back(first + (count - at) % count);
      top.push_back(above + from);
      solid.faces.push_back({{{from, to, above + to, above + from}}});
    }
    solid.faces[0].loops.push_back(std::move(bottom));
    solid.faces[1].loops.push_back(std::move(top));
    first += loop.size();
  }
  return solid;
}

Solid box_solid(Vec3 size) {
  const double x = size.x / 2, y = size.y / 2;
  return prism_solid({{{-x, -y}, {x, -y}, {x, y}, {-x, y}}}, {0, size.z});
}

Solid cylinder_solid(Vec3 size, int sides) { return prism_solid({oval_of(size.plan(), sides)}, {0, size.z}); }

Solid cone_solid(Vec3 size, int sides) {
  Solid solid = plain_solid();
  solid.faces.push_back({{{}}});
  const Loop base = oval_of(size.plan(), sides);
  for (std::uint32_t at = 0, count = base.size(); at < count; ++at) {
    solid.vertices.push_back({base[at].x, base[at].y, 0});
    solid.faces[0].loops[0].push_back((count - at) % count);
    solid.faces.push_back({{{at, (at + 1) % count, count}}});
  }
  solid.vertices.push_back({0, 0, size.z});
  return solid;
}

Solid sphere_solid(Vec3 size, int sides) {
  Solid solid = plain_solid();
  const std::uint32_t count = sides, bands = (count + 1) / 2;
  solid.vertices.emplace_back();
  for (std::uint32_t ring = 1; ring < bands; ++ring) {
    const auto [sin, cos] = maths::sin_cos_degrees(180.0 * ring / bands);
    for (const Vec2 at : oval_of(size.plan() * sin, sides)) {
      solid.vertices.push_back({at.x, at.y, (1 - cos) * size.z / 2});
    }
  }
  solid.vertices.push_back({0, 0, size.z});
  const auto vertex = [&](std::uint32_t ring, std::uint32_t at) {
    return ring == 0 ? 0 : 1 + (ring - 1) * count + (ring == bands ? 0 : at % count);
  };
  for (std::uint32_t band = 0; band < bands; ++band) {
    for (std::uint32_t at = 0; at < count; ++at) {
      std::vector loop{vertex(band, at), vertex(band, at + 1), vertex(band + 1, at + 1), vertex(band + 1, at)};
      loop.erase(std::ranges::unique(loop).begin(), loop.end());
      solid.faces.push_back({{std::move(loop)}});
    }
  }
  return solid;
}

Solid ramp_solid(Vec3 size) {
  return standing_prism({{-size.x / 2, 0}, {size.x / 2, 0}, {size.x / 2, size.z}}, size.y);
}

Solid stairs_solid(Vec3 size, int steps) {
  const auto corner = [&](int along, int up) {
    return Vec2{size.x * (static_cast<double>(along) / steps - 0.5), size.z * (static_cast<double>(up) / steps)};
  };
  Loop outline{corner(0, 0), corner(steps, 0)};
  for (int step = steps; step > 0; --step) {
    outline.insert(outline.end(), {corner(step, step), corner(step - 1, step)});
  }
  return standing_prism(outline, size.y);
}

Solid arch_solid(Vec3 size, int sides, Metres thickness) {
  const double outer = size.x / 2, inner = outer - thickness, crown = size.z - thickness;
  const double rise = crown - inner > 10 * kSolidTolerance ? inner : crown;
  Loop outline{{-outer, 0}, {-inner, 0}};
  for (int side = 0; side <= sides; ++side) {
    const auto [sin, cos] = maths::sin_cos_degrees(180.0 * side / sides);
    outline.push_back({-cos * inner, crown - rise + sin * rise});
  }
  outline.insert(outline.end(), {{inner, 0}, {outer, 0}, {outer, size.z}, {-outer, size.z}});
  outline.erase(std::ranges::unique(outline).begin(), outline.end());
  return standing_prism(outline, size.y);
}

}  // namespace croft
