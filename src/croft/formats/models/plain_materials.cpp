#include "croft/formats/models/plain_materials.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/maths.hpp"
#include "croft/formats/models/model_objects.hpp"

namespace croft {

std::size_t PlainMaterials::add(const Material& material) {
  std::size_t namesakes = 0;
  for (auto [known, end] = by_own_name_.equal_range(material.name); known != end; ++known, ++namesakes) {
    if (same_material(entries_[known->second].material, material)) {
      return known->second;
    }
  }
  const std::string base = plain_name(material.name);
  std::string name = base;
  for (std::size_t number = std::max<std::size_t>(namesakes + 1, 2); !taken_names_.insert(name).second; ++number) {
    name = fmt::format("{}_{}", base, number);
  }
  entries_.push_back({name, material});
  return by_own_name_.emplace(material.name, entries_.size() - 1)->second;
}

std::size_t PlainMaterials::add_picture(const std::shared_ptr<const Texture>& texture) {
  const auto found = std::ranges::find_if(
      pictures_, [&](const auto& picture) { return picture == texture || picture->bytes == texture->bytes; });
  const std::size_t place = found - pictures_.begin();
  if (found == pictures_.end()) {
    pictures_.push_back(texture);
  }
  return place;
}

std::string_view ending_of(const Texture& texture) { return texture.media_type == "image/png" ? ".png" : ".jpg"; }

std::vector<std::array<float, 2>> plain_uvs(const Mesh& mesh) {
  std::vector<std::array<float, 2>> uvs;
  if (mesh.uvs.empty() && mesh.second_uvs.empty()) {
    return uvs;
  }
  std::vector<maths::SinCos> turns(mesh.materials.size());
  std::ranges::transform(mesh.materials, turns.begin(), [](const Material& material) {
    return maths::SinCos{maths::sin(material.color_map.rotation), maths::cos(material.color_map.rotation)};
  });
  uvs.reserve(mesh.corners.size());
  for (std::size_t corner = 0; corner < mesh.corners.size(); ++corner) {
    const TextureUse& use = mesh.materials[mesh.face_materials[corner / 3]].color_map;
    const auto [sin, cos] = turns[mesh.face_materials[corner / 3]];
    const std::vector<std::array<float, 2>>& set = use.uv_set == 0 ? mesh.uvs : mesh.second_uvs;
    const Vec2 scaled = set.empty() ? Vec2{} : Vec2{set[corner][0] * use.scale.x, set[corner][1] * use.scale.y};
    const Vec2 place = use.offset + Vec2{cos * scaled.x + sin * scaled.y, cos * scaled.y - sin * scaled.x};
    uvs.push_back({static_cast<float>(place.x) + 0.0F, static_cast<float>(1 - place.y)});
  }
  return uvs;
}

}  // namespace croft
