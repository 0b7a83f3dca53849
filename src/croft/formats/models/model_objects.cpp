#include "croft/formats/models/model_objects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "croft/algorithms/mesh/mesh_builder.hpp"
#include "croft/core/text.hpp"

namespace croft {
namespace {

bool same_use(const TextureUse* a, const TextureUse* b) {
  if (!a->texture || !b->texture) {
    return a->texture == b->texture;
  }
  const auto placing = [](const TextureUse& use) {
    return std::tie(use.uv_set, use.offset, use.rotation, use.scale, use.strength, use.texture->wrap_u,
                    use.texture->wrap_v, use.texture->nearest);
  };
  return placing(*a) == placing(*b) && (a->texture == b->texture || a->texture->bytes == b->texture->bytes);
}

Mesh as_collision(const Mesh& piece) {
  return {.positions = piece.positions,
          .corners = piece.corners,
          .face_materials = std::vector<std::uint32_t>(piece.face_count()),
          .materials = {{.name = "collision", .color = {0.1, 0.8, 0.3, 0.25}, .alpha = Material::Alpha::blend}}};
}

}  // namespace

void MeshFile::add(NamedMesh object) {
  if (object.mesh.face_count() > 0) {
    std::vector<NamedMesh>& list = is_collision_name(object.name) ? collision : seen;
    list.push_back(std::move(object));
  }
}

void MeshFile::finish() {
  if (seen.empty()) {
    seen = std::exchange(collision, {});
  }
}

bool is_collision_name(std::string_view name) {
  return std::ranges::any_of(std::array{"UCX_", "UBX_", "USP_", "UCP_"},
                             [&](const char* start) { return name.starts_with(start); });
}

std::vector<NamedMesh> named_meshes(ModelObject object) {
  const std::string name = plain_name(object.name);
  std::vector<NamedMesh> meshes;
  // It would be taken for collision itself.
  meshes.push_back({is_collision_name(name) ? "_" + name : name, std::move(object.mesh)});
  for (const Mesh& piece : object.collision) {
    meshes.push_back({fmt::format("UCX_{}_{:02}", meshes[0].name, meshes.size() - 1), as_collision(piece)});
  }
  return meshes;
}

std::string plain_name(std::string_view name) {
  std::string plain = decode_text(name);
  for (char& letter : plain) {
    const bool is_kept = static_cast<unsigned char>(letter) >= 0x80 || letter == '-' ||
                         ('0' <= letter && letter <= '9') || ('a' <= letter && letter <= 'z') ||
                         ('A' <= letter && letter <= 'Z');
    letter = is_kept ? letter : '_';
  }
  return plain.empty() ? "unnamed" : plain;
}

bool same_material(const Material& a, const Material& b) {
  const auto values = [](const Material& material) {
    return std::tie(material.name, material.color, material.metallic, material.roughness, material.emissive,
                    material.alpha, material.alpha_cutoff, material.double_sided, material.emissive_strength,
                    material.unlit, material.surface);
  };
  return values(a) == values(b) && std::ranges::equal(a.maps(), b.maps(), same_use);
}

Mesh joined(std::span<const NamedMesh> objects) {
  std::vector<Material> materials;
  std::multimap<std::string_view, std::uint32_t> by_name;
  const auto place_of = [&](const Material& material) {
    for (auto [known, end] = by_name.equal_range(material.name); known != end; ++known) {
      if (same_material(materials[known->second], material)) {
        return known->second;
      }
    }
    materials.push_back(material);
    return by_name.emplace(material.name, materials.size() - 1)->second;
  };
  std::vector<std::vector<std::uint32_t>> places(objects.size());
  for (std::size_t index = 0; index < objects.size(); ++index) {
    std::ranges::transform(objects[index].mesh.materials, std::back_inserter(places[index]), place_of);
  }
  MeshBuilder builder(std::move(materials));
  for (std::size_t index = 0; index < objects.size(); ++index) {
    const Mesh& mesh = objects[index].mesh;
    for (std::size_t face = 0; face < mesh.face_count(); ++face) {
      builder.add_polygon(
          std::array{corner_of(mesh, 3 * face), corner_of(mesh, 3 * face + 1), corner_of(mesh, 3 * face + 2)},
          places[index][mesh.face_materials[face]]);
    }
  }
  return builder.finish();
}

std::vector<NamedMesh> separate_solids(std::vector<NamedMesh> objects) {
  std::vector<NamedMesh> solids;
  std::vector<NamedMesh> open;
  for (NamedMesh& object : objects) {
    if (!is_closed(object.mesh)) {
      object.mesh = joined({&object, 1});
    }
    std::vector<NamedMesh>& list = is_closed(object.mesh) ? solids : open;
    list.push_back(std::move(object));
  }
  if (!open.empty()) {
    solids.push_back({open[0].name, joined(open)});
  }
  std::erase_if(solids, [](const NamedMesh& solid) { return solid.mesh.face_count() == 0; });
  return solids;
}

}  // namespace croft
