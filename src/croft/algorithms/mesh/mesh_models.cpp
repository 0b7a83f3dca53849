#include "croft/algorithms/mesh/mesh_models.hpp"

#include <algorithm>
#include <utility>

#include "croft/algorithms/mesh/mesh_builder.hpp"
#include "croft/algorithms/mesh/model_edits.hpp"

namespace croft {
namespace {

Corner part_corner(const ModelPart& part, std::uint32_t vertex) {
  const auto uv_in = [vertex](const auto& list) {
    return list.empty() ? Vec2{} : Vec2{list[vertex][0], list[vertex][1]};
  };
  return {to_vec3(part.positions[vertex]), part.normals.empty() ? Vec3{} : to_vec3(part.normals[vertex]),
          uv_in(part.uvs[0]), uv_in(part.uvs[1]), part.colors.empty() ? Corner{}.color : part.colors[vertex]};
}

// Turns corners into the vertices of a model's parts. Corners that agree in everything share one.
class PartMaker {
 public:
  PartMaker(const Mesh& mesh, Vec3 origin)
      : mesh_(mesh), origin_(origin), latest_(mesh.positions.size(), kNone), parts_(mesh.materials.size()) {}

  void add_face(std::size_t face) {
    const std::array<float, 3> flat = mesh_.normals.empty() ? to_float3(normal_of(mesh_.face(face))) : Normal{};
    for (std::size_t corner = 3 * face; corner < 3 * face + 3; ++corner) {
      const std::uint32_t vertex = vertex_for(corner, mesh_.normals.empty() ? flat : mesh_.normals[corner]);
      parts_[mesh_.face_materials[face]].indices.push_back(vertex);
    }
  }

  Model finish() {
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      ModelPart& part = parts_[index];
      part.material = mesh_.materials[index];
      for (const TextureUse* use : part.material.maps()) {
        if (use->texture) {
          part.uvs.at(use->uv_set).resize(part.positions.size());
        }
      }
    }
    std::erase_if(parts_, [](const ModelPart& part) { return part.indices.empty(); });
    return {std::move(parts_)};
  }

 private:
  using Normal = std::array<float, 3>;
  static constexpr std::size_t kNone = ~std::size_t{0};
  // So that the tip of a fan of many faces is not quadratic work.
  static constexpr int kMostCompared = 16;

  /// A vertex of a part, chained to the one made before it at the same vertex of the mesh.
  struct Made {
    std::size_t corner, earlier;
    std::uint32_t vertex;
  };

  std::uint32_t vertex_for(std::size_t corner, const Normal& normal) {
    const std::uint32_t material = mesh_.face_materials[corner / 3];
    ModelPart& part = parts_[material];
    std::size_t& latest = latest_[mesh_.corners[corner]];
    int compared = 0;
    for (std::size_t at = latest; at != kNone && compared < kMostCompared; at = made_[at].earlier, ++compared) {
      const Made& other = made_[at];
      const auto same = [&](const auto& list) { return list.empty() || list[corner] == list[other.corner]; };
      if (mesh_.face_materials[other.corner / 3] == material && part.normals[other.vertex] == normal &&
          same(mesh_.uvs) && same(mesh_.second_uvs) && same(mesh_.colors)) {
        return other.vertex;
      }
    }
    made_.push_back({corner, std::exchange(latest, made_.size()), static_cast<std::uint32_t>(part.positions.size())});
    part.positions.push_back(to_float3(mesh_.positions[mesh_.corners[corner]] - origin_));
    part.normals.push_back(normal);
    const auto copy = [corner](const auto& from, auto& to) {
      if (!from.empty()) {
        to.push_back(from[corner]);
      }
    };
    copy(mesh_.uvs, part.uvs[0]);
    copy(mesh_.second_uvs, part.uvs[1]);
    copy(mesh_.colors, part.colors);
    return made_.back().vertex;
  }

  const Mesh& mesh_;
  Vec3 origin_;
  std::vector<std::size_t> latest_;
  std::vector<Made> made_;
  std::vector<ModelPart> parts_;
};

template <class T>
void reverse_faces(std::vector<T>& corners) {
  for (std::size_t first = 0; first < corners.size(); first += 3) {
    std::swap(corners[first + 1], corners[first + 2]);
  }
}

}  // namespace

Mesh mesh_of(const Model& model) {
  std::vector<Material> materials(model.parts.size());
  std::ranges::transform(model.parts, materials.begin(), &ModelPart::material);
  MeshBuilder builder(std::move(materials));
  for (std::uint32_t index = 0; index < model.parts.size(); ++index) {
    const ModelPart& part = model.parts[index];
    for (std::size_t first = 0; first + 2 < part.indices.size(); first += 3) {
      builder.add_polygon(std::array{part_corner(part, part.indices[first]), part_corner(part, part.indices[first + 1]),
                                     part_corner(part, part.indices[first + 2])},
                          index);
    }
  }
  return builder.finish();
}

Model model_of(const Mesh& mesh, Vec3 origin, const Region& region) {
  PartMaker maker(mesh, origin);
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    const Box box = bounds_of(mesh.face(face));
    if (box.max.x >= region.west && box.min.x <= region.east && box.max.y >= region.south &&
        box.min.y <= region.north) {
      maker.add_face(face);
    }
  }
  return maker.finish();
}

Mesh transformed(Mesh mesh, const Affine& map) {
  for (Vec3& position : mesh.positions) {
    position = map.point(position) + Vec3{};
  }
  const Affine for_normals = normal_map_of(map);
  for (std::array<float, 3>& normal : mesh.normals) {
    normal = to_float3(normalized(for_normals.direction(to_vec3(normal))));
  }
  if (map.determinant() < 0) {
    reverse_faces(mesh.corners);
    reverse_faces(mesh.normals);
    reverse_faces(mesh.uvs);
    reverse_faces(mesh.second_uvs);
    reverse_faces(mesh.colors);
  }
  for (Mesh& piece : mesh.collision) {
    piece = transformed(std::move(piece), map);
  }
  if (mesh.look) {
    mesh.look = std::make_shared<const Mesh>(transformed(*mesh.look, map));
  }
  return mesh;
}

Mesh box_mesh(Vec3 size, const Material& material) {
  constexpr Vec3 kEast{1, 0, 0}, kNorth{0, 1, 0}, kUp{0, 0, 1};
  // Of each side as it is seen from outside: the way right, and the way up.
  constexpr std::array<std::pair<Vec3, Vec3>, 6> kSides{
      {{kEast, kUp}, {kNorth, kUp}, {-kEast, kUp}, {-kNorth, kUp}, {kEast, kNorth}, {kEast, -kNorth}}};
  MeshBuilder builder({material});
  for (const auto& [right, up] : kSides) {
    std::vector<Corner> corners;
    for (const Vec2 at : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
      // A picture's rows run downwards.
      corners.push_back({.position = (cross(right, up) * 0.5 + right * (at.x - 0.5) + up * (at.y - 0.5)) * size,
                         .uv = {at.x * length(right * size), -at.y * length(up * size)}});
    }
    builder.add_polygon(corners);
  }
  return builder.finish();
}

}  // namespace croft
