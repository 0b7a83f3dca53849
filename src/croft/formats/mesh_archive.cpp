#include "croft/core/hash.hpp"
#include "croft/data/mesh.hpp"
#include "croft/formats/archive.hpp"

namespace croft {
namespace {

void archive_map(ByteWriter& writer, const TextureUse& use, ImagesUsed& images) {
  writer.put(use.texture != nullptr);
  if (use.texture) {
    ByteWriter texture;
    texture.put(images.emplace(hash_text(use.texture->bytes), use.texture).first->first);
    texture.put_text(use.texture->media_type);
    texture.put(std::array{static_cast<std::uint8_t>(use.texture->wrap_u),
                           static_cast<std::uint8_t>(use.texture->wrap_v),
                           static_cast<std::uint8_t>(use.texture->nearest)});
    writer.put_text(texture.bytes());
    writer.put(static_cast<std::uint8_t>(use.uv_set));
    writer.put(std::array{use.offset.x, use.offset.y, use.rotation, use.scale.x, use.scale.y, use.strength});
  }
}

template <class Enum>
Enum restore_choice(ByteReader& reader, Enum last) {
  const auto choice = static_cast<Enum>(reader.get<std::uint8_t>());
  ByteReader::require(choice <= last);
  return choice;
}

void archive_mesh(ByteWriter& writer, const Mesh& mesh, ImagesUsed& images) {
  writer.put_list(mesh.positions);
  writer.put_list(mesh.corners);
  writer.put_list(mesh.face_materials);
  writer.put_list(mesh.normals);
  writer.put_list(mesh.uvs);
  writer.put_list(mesh.second_uvs);
  writer.put_list(mesh.colors);
  writer.put_count(mesh.materials.size());
  for (const Material& material : mesh.materials) {
    archive_material(writer, material, images);
  }
  writer.put_count(mesh.collision.size());
  for (const Mesh& piece : mesh.collision) {
    archive_mesh(writer, piece, images);
  }
  writer.put(mesh.look != nullptr);
  if (mesh.look) {
    archive_mesh(writer, *mesh.look, images);
  }
}

// The deepest is a piece of a look.
Mesh restore_mesh(ByteReader& reader, MeshRestorer& restorer, int depth = 0) {
  ByteReader::require(depth <= 2);
  Mesh mesh{.positions = reader.get_list<Vec3>(),
            .corners = reader.get_list<std::uint32_t>(),
            .face_materials = reader.get_list<std::uint32_t>(),
            .normals = reader.get_list<std::array<float, 3>>(),
            .uvs = reader.get_list<std::array<float, 2>>(),
            .second_uvs = reader.get_list<std::array<float, 2>>(),
            .colors = reader.get_list<std::array<float, 4>>()};
  for (std::size_t left = reader.get_count(); left > 0; --left) {
    mesh.materials.push_back(restorer.material(reader));
  }
  for (std::size_t left = reader.get_count(); left > 0; --left) {
    mesh.collision.push_back(restore_mesh(reader, restorer, depth + 1));
  }
  if (reader.get_flag()) {
    mesh.look = std::make_shared<const Mesh>(restore_mesh(reader, restorer, depth + 1));
  }
  ByteReader::require(!find_defect(mesh));
  return mesh;
}

}  // namespace

void archive_material(ByteWriter& writer, const Material& material, ImagesUsed& images) {
  writer.put_text(material.name);
  writer.put_text(material.surface);
  writer.put(material.color);
  writer.put(material.emissive);
  writer.put(std::array{material.metallic, material.roughness, material.alpha_cutoff, material.emissive_strength});
  writer.put(static_cast<std::uint8_t>(material.alpha));
  writer.put(std::array{material.double_sided, material.unlit});
  for (const TextureUse* use : material.maps()) {
    archive_map(writer, *use, images);
  }
}

void archive_meshes(ByteWriter& writer, const Meshes& meshes, ImagesUsed& images) {
  archive_points(writer, meshes.rows);
  for (std::size_t row = 0; row < meshes.size(); ++row) {
    archive_mesh(writer, meshes[row], images);
  }
}

std::shared_ptr<const Texture> MeshRestorer::texture(ByteReader& reader) {
  const std::string_view record = reader.get_text();
  if (const auto known = textures_.find(record); known != textures_.end()) {
    return known->second;
  }
  ByteReader parts(record);
  Texture made{find_(parts.get<std::uint64_t>()), std::string(parts.get_text()),
               restore_choice(parts, Texture::Wrap::mirror), restore_choice(parts, Texture::Wrap::mirror),
               parts.get_flag()};
  return textures_[std::string(record)] = std::make_shared<const Texture>(std::move(made));
}

Material MeshRestorer::material(ByteReader& reader) {
  Material made{.name = std::string(reader.get_text())};
  made.surface = reader.get_text();
  made.color = reader.get<std::array<double, 4>>();
  made.emissive = reader.get<Vec3>();
  for (double* number : {&made.metallic, &made.roughness, &made.alpha_cutoff, &made.emissive_strength}) {
    *number = reader.get<double>();
  }
  made.alpha = restore_choice(reader, Material::Alpha::blend);
  made.double_sided = reader.get_flag();
  made.unlit = reader.get_flag();
  for (TextureUse* use :
       {&made.color_map, &made.metallic_roughness_map, &made.normal_map, &made.occlusion_map, &made.emissive_map}) {
    if (reader.get_flag()) {
      *use = {texture(reader),      restore_choice(reader, 1), reader.get<Vec2>(),
              reader.get<double>(), reader.get<Vec2>(),        reader.get<double>()};
    }
  }
  return made;
}

Meshes MeshRestorer::meshes(ByteReader& reader) {
  Points rows = restore_points(reader);
  Meshes::List list;
  while (list.size() < rows.size) {
    list.push_back(std::make_shared<const Mesh>(restore_mesh(reader, *this)));
  }
  return {std::move(list), std::move(rows)};
}

}  // namespace croft
