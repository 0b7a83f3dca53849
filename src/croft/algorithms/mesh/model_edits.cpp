#include "croft/algorithms/mesh/model_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "croft/core/error.hpp"

namespace croft {
namespace {

constexpr double kUnitLengthTolerance = 1e-4;

template <class T>
std::vector<T> at_corners(const std::vector<T>& values, const std::vector<std::uint32_t>& indices) {
  std::vector<T> picked;
  if (!values.empty()) {
    for (const std::uint32_t index : indices) {
      picked.push_back(values[index]);
    }
  }
  return picked;
}

template <class T>
void append_padded(std::vector<T>& values, const std::vector<T>& more, std::size_t before, std::size_t after, T blank) {
  if (!values.empty() || !more.empty()) {
    values.resize(before, blank);
    values.insert(values.end(), more.begin(), more.end());
    values.resize(after, blank);
  }
}

template <class List>
bool fits_vertices(const List& list, std::size_t vertices) {
  const auto finite = [](const auto& value) {
    return std::ranges::all_of(value, [](float number) { return std::isfinite(number); });
  };
  return (list.empty() || list.size() == vertices) && std::ranges::all_of(list, finite);
}

const char* part_defect(const ModelPart& part) {
  const std::size_t count = part.positions.size();
  if (part.indices.empty() || part.indices.size() % 3 != 0) {
    return "no triangles, or an incomplete one";
  }
  if (std::ranges::max(part.indices) >= count) {
    return "an index past the last vertex";
  }
  if (!fits_vertices(part.positions, count) || !fits_vertices(part.normals, count) ||
      !fits_vertices(part.tangents, count) || !fits_vertices(part.uvs[0], count) ||
      !fits_vertices(part.uvs[1], count) || !fits_vertices(part.colors, count)) {
    return "a vertex list of the wrong length, or a number that is not finite";
  }
  const auto unit = [](const auto& v) { return std::fabs(length(to_vec3(v)) - 1) < kUnitLengthTolerance; };
  if (!std::ranges::all_of(part.normals, unit) || !std::ranges::all_of(part.tangents, unit)) {
    return "a normal or a tangent that is not of length 1";
  }
  for (const TextureUse* use : part.material.maps()) {
    if (use->texture && (use->uv_set < 0 || use->uv_set > 1 || part.uvs[use->uv_set].empty())) {
      return "a texture without coordinates";
    }
  }
  return nullptr;
}

}  // namespace

Affine normal_map_of(const Affine& map) {
  const double sign = map.determinant() < 0 ? -1 : 1;
  return {cross(map.y, map.z) * sign, cross(map.z, map.x) * sign, cross(map.x, map.y) * sign};
}

void transform_vertex(ModelPart& part, std::size_t vertex, const Affine& map) {
  part.positions[vertex] = to_float3(map.point(to_vec3(part.positions[vertex])));
  if (!part.normals.empty()) {
    part.normals[vertex] = to_float3(normalized(normal_map_of(map).direction(to_vec3(part.normals[vertex]))));
  }
  if (!part.tangents.empty()) {
    std::array<float, 4>& tangent = part.tangents[vertex];
    const auto [x, y, z] = to_float3(normalized(map.direction(to_vec3(tangent)), {1, 0, 0}));
    tangent = {x, y, z, (tangent[3] < 0) != (map.determinant() < 0) ? -1.0F : 1.0F};
  }
}

void reverse_winding(ModelPart& part) {
  for (std::size_t first = 0; first + 2 < part.indices.size(); first += 3) {
    std::swap(part.indices[first + 1], part.indices[first + 2]);
  }
}

ModelPart transformed(ModelPart part, const Affine& map) {
  for (std::size_t vertex = 0; vertex < part.positions.size(); ++vertex) {
    transform_vertex(part, vertex, map);
  }
  if (map.determinant() < 0) {
    reverse_winding(part);
  }
  return part;
}

Model transformed(Model model, const Affine& map) {
  for (ModelPart& part : model.parts) {
    part = transformed(std::move(part), map);
  }
  return model;
}

ModelPart faceted(const ModelPart& part) {
  ModelPart facets{.positions = at_corners(part.positions, part.indices),
                   .uvs = {at_corners(part.uvs[0], part.indices), at_corners(part.uvs[1], part.indices)},
                   .colors = at_corners(part.colors, part.indices),
                   .material = part.material};
  for (std::uint32_t first = 0; first + 2 < facets.positions.size(); first += 3) {
    const auto corner = [&](std::uint32_t k) { return to_vec3(facets.positions[first + k]); };
    const Vec3 normal = normalized(cross(corner(1) - corner(0), corner(2) - corner(0)));
    facets.normals.insert(facets.normals.end(), 3, to_float3(normal));
    facets.indices.insert(facets.indices.end(), {first, first + 1, first + 2});
  }
  return facets;
}

void append(ModelPart& part, const ModelPart& more) {
  const std::size_t before = part.positions.size(), after = before + more.positions.size();
  ensure(
      before == 0 || (part.normals.empty() == more.normals.empty() && part.tangents.empty() == more.tangents.empty()),
      "joined parts agree on normals and tangents");
  append_padded(part.positions, more.positions, before, after, {});
  append_padded(part.normals, more.normals, before, after, {});
  append_padded(part.tangents, more.tangents, before, after, {});
  append_padded(part.uvs[0], more.uvs[0], before, after, {});
  append_padded(part.uvs[1], more.uvs[1], before, after, {});
  append_padded(part.colors, more.colors, before, after, {1, 1, 1, 1});
  for (const std::uint32_t index : more.indices) {
    part.indices.push_back(static_cast<std::uint32_t>(before + index));
  }
}

Box bounds_of(const Model& model) {
  Box bounds;
  for (const ModelPart& part : model.parts) {
    for (const std::array<float, 3>& position : part.positions) {
      bounds.include(to_vec3(position));
    }
  }
  return bounds;
}

std::optional<std::string> find_defect(const Model& model) {
  if (model.parts.empty()) {
    return "it has no triangles";
  }
  for (std::size_t index = 0; index < model.parts.size(); ++index) {
    if (const char* defect = part_defect(model.parts[index])) {
      return fmt::format("part {} has {}", index, defect);
    }
  }
  return std::nullopt;
}

}  // namespace croft
