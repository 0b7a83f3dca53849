#include "croft/algorithms/mesh/mesh_builder.hpp"

#include <utility>

#include "croft/core/hash.hpp"

namespace croft {
namespace {

std::array<float, 2> to_float2(Vec2 v) { return {static_cast<float>(v.x) + 0.0F, static_cast<float>(v.y) + 0.0F}; }

// A list stays empty until some corner has a value for it.
template <class T>
void set_corner_value(std::vector<T>& list, std::size_t corner, const T& value, const T& blank = {}) {
  if (!list.empty() || value != blank) {
    list.resize(corner, blank);
    list.push_back(value);
  }
}

}  // namespace

Corner corner_of(const Mesh& mesh, std::size_t corner) {
  const auto uv_in = [corner](const auto& list) {
    return list.empty() ? Vec2{} : Vec2{list[corner][0], list[corner][1]};
  };
  return {mesh.positions[mesh.corners[corner]], mesh.normals.empty() ? Vec3{} : to_vec3(mesh.normals[corner]),
          uv_in(mesh.uvs), uv_in(mesh.second_uvs), mesh.colors.empty() ? Corner{}.color : mesh.colors[corner]};
}

Corner lerp(const Corner& a, const Corner& b, double t) {
  Corner between{lerp(a.position, b.position, t), lerp(a.normal, b.normal, t), a.uv + (b.uv - a.uv) * t,
                 a.second_uv + (b.second_uv - a.second_uv) * t};
  for (std::size_t part = 0; part < between.color.size(); ++part) {
    between.color[part] = static_cast<float>(Range{a.color[part], b.color[part]}.at(t));
  }
  return between;
}

std::size_t MeshBuilder::PlaceHash::operator()(Vec3 place) const {
  return combine_number(combine_number(combine_number(0, place.x), place.y), place.z);
}

void MeshBuilder::add_polygon(std::span<const Corner> corners, std::uint32_t material) {
  for (std::size_t last = 2; last < corners.size(); ++last) {
    const Corner &a = corners[0], &b = corners[last - 1], &c = corners[last];
    if (a.position != b.position && b.position != c.position && c.position != a.position) {
      add_corner(a);
      add_corner(b);
      add_corner(c);
      mesh_.face_materials.push_back(material);
    }
  }
}

void MeshBuilder::add_corner(const Corner& corner) {
  const auto [vertex, is_new] = vertices_.try_emplace(corner.position, static_cast<std::uint32_t>(vertices_.size()));
  if (is_new) {
    mesh_.positions.push_back(corner.position + Vec3{});
  }
  const std::size_t number = mesh_.corners.size();
  mesh_.corners.push_back(vertex->second);
  set_corner_value(mesh_.normals, number, to_float3(normalized(corner.normal, {})));
  set_corner_value(mesh_.uvs, number, to_float2(corner.uv));
  set_corner_value(mesh_.second_uvs, number, to_float2(corner.second_uv));
  set_corner_value(mesh_.colors, number, corner.color, Corner{}.color);
}

Mesh MeshBuilder::finish() {
  for (std::size_t corner = 0; corner < mesh_.normals.size(); ++corner) {
    if (mesh_.normals[corner] == std::array<float, 3>{}) {
      mesh_.normals[corner] = to_float3(normal_of(mesh_.face(corner / 3)));
    }
  }
  return std::move(mesh_);
}

}  // namespace croft
