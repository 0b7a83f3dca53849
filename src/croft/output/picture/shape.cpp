#include "croft/output/picture/shape.hpp"

#include <fmt/core.h>

#include <utility>

#include "croft/core/error.hpp"
#include "croft/core/maths.hpp"
#include "croft/formats/texture_image.hpp"

namespace croft {
namespace {

std::array<double, 3> corner_weights(const TriangleHit& place) { return {1 - place.b - place.c, place.b, place.c}; }

double least_tilt_of_water(const Asset& asset, const Material& material) {
  if (material.surface == "water") {
    return -kInfinity;
  }
  return asset.name.empty() && material.roughness <= 0.25 && material.metallic < 0.5 ? 0.7 : kInfinity;
}

std::shared_ptr<const ColorMap> color_map_of(const Asset& asset, const Material& material, ColorMaps& maps) {
  const Texture* texture = material.color_map.texture.get();
  if (texture == nullptr) {
    return nullptr;
  }
  auto& map = maps[texture];
  if (!map) {
    std::optional<Image> image = decode_texture(texture->bytes);
    if (!image) {
      throw Error(fmt::format(R"({}: the colour texture of material "{}" is damaged; )"
                              "save it again as PNG or JPEG",
                              asset.name.empty() ? "a mesh" : fmt::format(R"(asset "{}")", asset.name), material.name));
    }
    map = std::make_shared<const ColorMap>(*texture, std::move(*image));
  }
  return map;
}

}  // namespace

Shape::Part Shape::prepared(const ModelPart& source, std::shared_ptr<const ColorMap> map) {
  const Material& material = source.material;
  const auto [red, green, blue, alpha] = material.color;
  Part part{.normals = source.normals,
            .colors = source.colors,
            .color = {red, green, blue},
            .gloss = gloss_of(material.roughness)};
  if (map) {
    const TextureUse& use = material.color_map;
    const double sin = maths::sin(use.rotation);
    const double cos = maths::cos(use.rotation);
    for (const auto [u, v] : source.uvs.at(use.uv_set)) {
      const Vec2 scaled{u * use.scale.x, v * use.scale.y};
      part.uvs.push_back(use.offset + Vec2{cos * scaled.x + sin * scaled.y, cos * scaled.y - sin * scaled.x});
    }
    part.uvs.resize(source.positions.size(), use.offset);
    part.map = std::move(map);
  }
  if (material.alpha != Material::Alpha::opaque) {
    // Nothing is drawn half clear: a blended material shows wherever it is at least half as solid as it gets.
    const double cutoff = material.alpha == Material::Alpha::mask ? material.alpha_cutoff : 0.5 * alpha;
    part.cutoff = alpha > 0 ? cutoff / alpha : kInfinity;
    part.thin = material.double_sided;
  }
  return part;
}

Shape::Shape(const Asset& asset, ColorMaps& maps) {
  for (const ModelPart& source : asset.model.parts) {
    for (std::size_t first = 0; first + 2 < source.indices.size(); first += 3) {
      Triangle triangle{.part = static_cast<std::uint32_t>(parts_.size())};
      for (int corner = 0; corner < 3; ++corner) {
        triangle.vertices[corner] = source.indices[first + corner];
        triangle.corners[corner] = source.positions[triangle.vertices[corner]];
        bounds_.include(to_vec3(triangle.corners[corner]));
      }
      triangles_.push_back(triangle);
    }
    parts_.push_back(prepared(source, color_map_of(asset, source.material, maps)));
    parts_.back().water_above = least_tilt_of_water(asset, source.material);
    has_water_ |= parts_.back().water_above < 1;
  }
  bvh_ = Bvh(triangles_.size(), [this](std::uint32_t number) {
    Box box;
    for (const auto& corner : triangles_[number].corners) {
      box.include(to_vec3(corner));
    }
    return box;
  });
}

Vec2 Shape::uv_at(const Triangle& triangle, const TriangleHit& place) const {
  const std::vector<Vec2>& uvs = parts_[triangle.part].uvs;
  const auto [a, b, c] = corner_weights(place);
  return uvs[triangle.vertices[0]] * a + uvs[triangle.vertices[1]] * b + uvs[triangle.vertices[2]] * c;
}

bool Shape::is_cut_away(const Triangle& triangle, const TriangleHit& place) const {
  const Part& part = parts_[triangle.part];
  if (part.cutoff <= 0) {
    return false;
  }
  double alpha = part.map ? part.map->alpha_at(uv_at(triangle, place)) : 1;
  if (!part.colors.empty()) {
    const auto [a, b, c] = corner_weights(place);
    const auto at = [&](int corner) { return part.colors[triangle.vertices[corner]][3]; };
    alpha *= at(0) * a + at(1) * b + at(2) * c;
  }
  return alpha < part.cutoff;
}

std::optional<Shape::Hit> Shape::hit(const Ray& ray, double reach, bool any) const {
  std::optional<Hit> nearest;
  bvh_.trace(ray, reach, [&](std::uint32_t number, double /*entry*/) {
    const Triangle& triangle = triangles_[number];
    const auto& [a, b, c] = triangle.corners;
    const auto place = hit_triangle(ray, reach, to_vec3(a), to_vec3(b), to_vec3(c));
    if (!place || is_cut_away(triangle, *place)) {
      return false;
    }
    nearest = {number, *place};
    reach = place->distance;
    return any;
  });
  return nearest;
}

Surface Shape::surface(const Ray& ray, const Hit& hit, double footprint) const {
  const Triangle& triangle = triangles_[hit.triangle];
  const Part& part = parts_[triangle.part];
  const std::array<double, 3> weights = corner_weights(hit.place);
  const auto position = [&](int corner) { return to_vec3(triangle.corners[corner]); };
  const Vec3 area = cross(position(1) - position(0), position(2) - position(0));
  const Vec3 facing = normalized(dot(area, ray.direction) < 0 ? area : -area);

  Surface surface{.distance = hit.place.distance,
                  .lift = facing * (0.02 * footprint),
                  .thin = part.thin,
                  .gloss = part.gloss,
                  .water = std::fabs(facing.z) > part.water_above};
  for (int corner = 0; corner < 3; ++corner) {
    const std::uint32_t vertex = triangle.vertices[corner];
    const Vec3 given = part.normals.empty() ? facing : to_vec3(part.normals[vertex]);
    const Vec3 normal = dot(given, facing) < 0 ? -given : given;
    surface.normal = surface.normal + normal * weights[corner];
    surface.color = surface.color + (part.colors.empty() ? kWhite : to_vec3(part.colors[vertex])) * weights[corner];
    // Up to each corner's tangent plane (Hanika 2021, "Hacking the Shadow Terminator").
    const double sunk = std::max(0.0, dot(position(corner) - ray.at(surface.distance), normal));
    surface.lift = surface.lift + normal * (sunk * weights[corner]);
  }
  surface.normal = normalized(surface.normal, facing);
  surface.color = surface.color * part.color;
  if (part.map) {
    const auto uv = [&](int corner) { return part.uvs[triangle.vertices[corner]]; };
    const double uv_per_metre = std::sqrt(std::fabs(cross(uv(1) - uv(0), uv(2) - uv(0))) / length(area));
    surface.color = surface.color * part.map->color_at(uv_at(triangle, hit.place), footprint * uv_per_metre);
  }
  return surface;
}

}  // namespace croft
