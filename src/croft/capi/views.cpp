#include "croft/capi/views.hpp"

#include <algorithm>

#include "croft/capi/errors.hpp"

namespace croft::capi {
namespace {

template <std::size_t Width>
const float* floats_or_null(const std::vector<std::array<float, Width>>& list) {
  return list.empty() ? nullptr : list[0].data();
}

}  // namespace

AttributeView::AttributeView(const Attribute& attribute, std::span<const std::uint32_t> rows)
    : croft_attribute{attribute.name.c_str(), static_cast<croft_type>(attribute.values.type), nullptr, nullptr} {
  const Values& values = attribute.values;
  for (const std::uint32_t row : rows) {
    for (std::size_t part = 0; part < part_count(values.type); ++part) {
      values.type == ValueType::text ? all_strings.push_back(values.text(row).c_str())
                                     : all_numbers.push_back(values.parts[part][row]);
    }
  }
  numbers = all_numbers.data();
  strings = all_strings.data();
}

const croft_attribute* RowsView::attribute(std::size_t index) const {
  return attributes == nullptr ? nullptr : views.at(index, [&](std::deque<AttributeView>& made) {
    for (const Attribute& one : *attributes) {
      if (one.name != kAssetAttribute) {
        made.emplace_back(one, picked);
      }
    }
  });
}

croft_material material_view(const Material& material) {
  const Texture* texture = material.color_map.texture.get();
  croft_material view{
      .name = material.name.c_str(),
      .surface_tag = material.surface.c_str(),
      .metallic = static_cast<float>(material.metallic),
      .roughness = static_cast<float>(material.roughness),
      .alpha_cutoff = material.alpha == Material::Alpha::mask ? static_cast<float>(material.alpha_cutoff) : 0,
      .blended = material.alpha == Material::Alpha::blend,
      .double_sided = material.double_sided,
      .texture = texture != nullptr ? texture->bytes.data() : nullptr,
      .texture_bytes = texture != nullptr ? texture->bytes.size() : 0};
  std::ranges::transform(material.color, view.color, [](double part) { return static_cast<float>(part); });
  return view;
}

MeshView::MeshView(std::string mesh_name, ModelPart model_part, Vec3 from)
    : croft_mesh{.origin = {from.x, from.y, from.z}},
      own_name(std::move(mesh_name)),
      part(std::move(model_part)),
      own_material(material_view(part.material)) {
  name = own_name.c_str();
  vertex_count = part.positions.size();
  positions = floats_or_null(part.positions);
  normals = floats_or_null(part.normals);
  uvs = floats_or_null(part.uvs[part.material.color_map.uv_set]);
  colors = floats_or_null(part.colors);
  index_count = part.indices.size();
  indices = part.indices.data();
  material = &own_material;
}

}  // namespace croft::capi

const croft_attribute* croft_mesh_attribute(const croft_mesh* mesh, size_t index) {
  return mesh == nullptr ? nullptr : croft::capi::or_nothing([&] {
    return static_cast<const croft::capi::MeshView*>(mesh)->row.attribute(index);
  });
}
