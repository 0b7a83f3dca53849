#include "croft/formats/models/obj_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "croft/core/paths.hpp"
#include "croft/formats/gltf_axes.hpp"
#include "croft/formats/models/model_objects.hpp"

namespace croft {
namespace {

// Writes each distinct value once, and returns the number of each corner's.
template <class T, class WriteLine>
std::vector<std::uint64_t> numbered(const std::vector<T>& values, std::uint64_t& lines, const WriteLine& write_line) {
  std::map<T, std::uint64_t> known;
  std::vector<std::uint64_t> numbers;
  numbers.reserve(values.size());
  for (const T& value : values) {
    const auto [entry, is_new] = known.try_emplace(value, lines + 1);
    if (is_new) {
      write_line(value);
      ++lines;
    }
    numbers.push_back(entry->second);
  }
  return numbers;
}

// A flat mesh gets normals too, since some programs round off one that has none.
std::vector<std::array<float, 3>> corner_normals(const Mesh& mesh) {
  std::vector<std::array<float, 3>> normals = mesh.normals;
  for (std::size_t face = 0; mesh.normals.empty() && face < mesh.face_count(); ++face) {
    normals.insert(normals.end(), 3, to_float3(normal_of(mesh.face(face))));
  }
  return normals;
}

// Dots stay, so that wall.v1.obj and wall_v1.obj do not share an MTL.
std::string plain_stem(const std::filesystem::path& path) {
  std::string stem = utf8(path.stem());
  std::ranges::replace_if(
      stem, [](unsigned char letter) { return letter <= ' ' || letter == '#' || letter == '\\' || letter == '"'; },
      '_');
  return stem;
}

}  // namespace

bool is_written_beside(const std::filesystem::path& obj, const std::filesystem::path& file) {
  const std::string name = utf8(file.filename());
  std::error_code missing;
  return (name == plain_stem(obj) + ".mtl" || name.starts_with(plain_stem(obj) + "_texture_")) &&
         std::filesystem::equivalent(obj.parent_path() / utf8_path(name), file, missing);
}

ObjFile::ObjFile(const std::filesystem::path& path)
    : folder_(path.parent_path()), stem_(plain_stem(path)), file_(path) {}

void ObjFile::add(std::string_view name, const Mesh& mesh) {
  std::string text = file_.size() == 0 ? fmt::format("mtllib {}.mtl\n", stem_) : "";
  const auto out = std::back_inserter(text);
  fmt::format_to(out, "o {}\n", plain_name(name));
  for (const Vec3 position : mesh.positions) {
    const Vec3 place = to_gltf(position) + Vec3{};  // Without -0.
    fmt::format_to(out, "v {} {} {}\n", place.x, place.y, place.z);
  }
  const auto uvs = numbered(plain_uvs(mesh), uvs_, [&](auto uv) { fmt::format_to(out, "vt {} {}\n", uv[0], uv[1]); });
  const auto normals = numbered(corner_normals(mesh), normals_, [&](auto normal) {
    fmt::format_to(out, "vn {}\n", fmt::join(to_float3(to_gltf(to_vec3(normal))), " "));
  });
  // Each material once, since some programs start another mesh at every change.
  std::vector<std::vector<std::size_t>> faces_with(mesh.materials.size());
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    faces_with[mesh.face_materials[face]].push_back(face);
  }
  for (std::size_t material = 0; material < faces_with.size(); ++material) {
    if (!faces_with[material].empty()) {
      const std::size_t entry = materials_.add(mesh.materials[material]);
      fmt::format_to(out, "usemtl {}\n", materials_.all()[entry].name);
    }
    for (const std::size_t face : faces_with[material]) {
      text += 'f';
      for (std::size_t corner = 3 * face; corner < 3 * face + 3; ++corner) {
        fmt::format_to(out, " {}", positions_ + mesh.corners[corner] + 1);
        if (!uvs.empty()) {
          fmt::format_to(out, "/{}", uvs[corner]);
        }
        fmt::format_to(out, "{}/{}", uvs.empty() ? "/" : "", normals[corner]);
      }
      text += '\n';
    }
  }
  positions_ += mesh.positions.size();
  file_.append(text);
}

std::string ObjFile::picture_name(std::size_t index, std::string_view ending) const {
  return fmt::format("{}_texture_{}{}", stem_, index + 1, ending);
}

std::string ObjFile::material_text(const PlainMaterials::Entry& entry) {
  const Material& material = entry.material;
  const auto [red, green, blue, opacity] = material.color;
  const Vec3 glow = material.emissive * material.emissive_strength;
  const double gloss = 1 - material.roughness;
  std::string text =
      fmt::format("newmtl {}\nKd {} {} {}\nKs 0.5 0.5 0.5\nKe {} {} {}\nNs {:.6g}\nd {}\nillum 2\nPr {}\nPm {}\n",
                  entry.name, red, green, blue, glow.x, glow.y, glow.z, 1000 * gloss * gloss,
                  material.alpha == Material::Alpha::opaque ? 1 : opacity, material.roughness, material.metallic);
  const auto add_map = [&](std::string_view keyword, const TextureUse& use) {
    if (use.texture) {
      text +=
          fmt::format("{} {}\n", keyword, picture_name(materials_.add_picture(use.texture), ending_of(*use.texture)));
    }
  };
  add_map("map_Kd", material.color_map);
  add_map("map_d", material.alpha != Material::Alpha::opaque ? material.color_map : TextureUse{});
  add_map("map_Ke", material.emissive_map);
  add_map("norm", material.normal_map);
  return text + "\n";
}

void ObjFile::finish() {
  std::string library;
  for (const PlainMaterials::Entry& entry : materials_.all()) {
    library += material_text(entry);
  }
  for (std::size_t index = 0; index < materials_.pictures().size(); ++index) {
    const Texture& picture = *materials_.pictures()[index];
    beside_.emplace_back(folder_ / utf8_path(picture_name(index, ending_of(picture)))).append(picture.bytes);
  }
  beside_.emplace_back(folder_ / (utf8_path(stem_ + ".mtl"))).append(library);
}

void ObjFile::publish() {
  std::ranges::for_each(beside_, &PendingFile::publish);
  file_.publish();
  const auto& pictures = materials_.pictures();
  for (std::size_t index = 0;; ++index) {
    bool has_removed = false;
    for (const std::string_view ending : {".png", ".jpg"}) {
      if (std::error_code ignored; index >= pictures.size() || ending != ending_of(*pictures[index])) {
        has_removed |= std::filesystem::remove(folder_ / utf8_path(picture_name(index, ending)), ignored);
      }
    }
    if (index >= pictures.size() && !has_removed) {
      return;
    }
  }
}

}  // namespace croft
