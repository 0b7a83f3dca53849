#include "croft/formats/models/fbx_geometry.hpp"

#include <algorithm>
#include <map>

#include "croft/core/srgb.hpp"
#include "croft/formats/gltf_axes.hpp"
#include "croft/formats/models/plain_materials.hpp"

namespace croft {
namespace {

// A layer holds at most one element of each type.
class FbxLayers {
 public:
  explicit FbxLayers(FbxRecord& geometry) : geometry_(geometry) {}

  FbxRecord& add(std::string_view type, std::int32_t layer, std::string_view name, std::string_view mapping,
                 std::string_view reference) {
    types_[layer].push_back(type);
    FbxRecord& element = geometry_.add(type, layer);
    element.add("Version", 101);
    element.add("Name", name);
    element.add("MappingInformationType", mapping);
    element.add("ReferenceInformationType", reference);
    return element;
  }

  /// With each distinct value once, so that an editor sees which faces are joined on a picture.
  template <class Value>
  void add_indexed(std::string_view type, std::int32_t layer, std::string_view name,
                   const std::array<std::string_view, 2>& list_names, const std::vector<Value>& values) {
    if (values.empty()) {
      return;
    }
    std::map<Value, std::int32_t> known;
    std::vector<double> numbers;
    std::vector<std::int32_t> indices;
    for (const Value& value : values) {
      const auto [entry, is_new] = known.try_emplace(value, known.size());
      if (is_new) {
        numbers.insert(numbers.end(), value.begin(), value.end());
      }
      indices.push_back(entry->second);
    }
    FbxRecord& element = add(type, layer, name, "ByPolygonVertex", "IndexToDirect");
    element.add(list_names[0], numbers);
    element.add(list_names[1], indices);
  }

  void finish() {
    for (const auto& [index, types] : types_) {
      FbxRecord& layer = geometry_.add("Layer", index);
      layer.add("Version", 100);
      for (const std::string_view type : types) {
        FbxRecord& element = layer.add("LayerElement");
        element.add("Type", type);
        element.add("TypedIndex", index);
      }
    }
  }

 private:
  FbxRecord& geometry_;
  std::map<std::int32_t, std::vector<std::string_view>> types_;
};

void append_vector(std::vector<double>& numbers, Vec3 v) {
  numbers.insert(numbers.end(), {v.x + 0.0, v.y + 0.0, v.z + 0.0});
}

std::vector<std::array<float, 2>> upright_uvs(std::vector<std::array<float, 2>> uvs) {
  std::ranges::for_each(uvs, [](std::array<float, 2>& uv) { uv[1] = 1 - uv[1]; });
  return uvs;
}

std::vector<std::array<float, 4>> shown_colors(std::vector<std::array<float, 4>> colors) {
  for (std::array<float, 4>& color : colors) {
    for (float& channel : std::span(color).first(3)) {
      channel = static_cast<float>(srgb_from_linear(channel));
    }
  }
  return colors;
}

}  // namespace

Vec3 to_fbx(Vec3 place) { return to_gltf(place) * 100; }

std::string fbx_name(std::string_view name, std::string_view kind) {
  return std::string(name).append({'\0', '\1'}).append(kind);
}

FbxRecord fbx_geometry(std::int64_t id, std::string_view name, const Mesh& mesh, std::span<const std::int32_t> slots) {
  std::vector<double> positions;
  std::ranges::for_each(mesh.positions, [&](Vec3 place) { append_vector(positions, to_fbx(place)); });
  std::vector<double> normals;
  std::vector<std::int32_t> corners;
  std::vector<std::int32_t> materials;
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    const Vec3 flat = normal_of(mesh.face(face));
    for (std::size_t corner = 3 * face; corner < 3 * face + 3; ++corner) {
      corners.push_back(static_cast<std::int32_t>(mesh.corners[corner]));
      append_vector(normals, to_gltf(mesh.normals.empty() ? flat : to_vec3(mesh.normals[corner])));
    }
    // This is how a face ends.
    corners.back() = ~corners.back();
    materials.push_back(slots[mesh.face_materials[face]]);
  }
  FbxRecord geometry("Geometry", id, fbx_name(name, "Geometry"), "Mesh");
  geometry.add("GeometryVersion", 124);
  geometry.add("Vertices", positions);
  geometry.add("PolygonVertexIndex", corners);
  FbxLayers layers(geometry);
  layers.add("LayerElementNormal", 0, "", "ByPolygonVertex", "Direct").add("Normals", normals);
  layers.add_indexed("LayerElementColor", 0, "Color", {"Colors", "ColorIndex"}, shown_colors(mesh.colors));
  layers.add_indexed("LayerElementUV", 0, "UVMap", {"UV", "UVIndex"}, plain_uvs(mesh));
  layers.add_indexed("LayerElementUV", 1, "UVMap2", {"UV", "UVIndex"}, upright_uvs(mesh.second_uvs));
  layers.add("LayerElementMaterial", 0, "", "ByPolygon", "IndexToDirect").add("Materials", materials);
  layers.finish();
  return geometry;
}

}  // namespace croft
