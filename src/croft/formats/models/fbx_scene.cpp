#include "croft/formats/models/fbx_scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "croft/core/hash.hpp"
#include "croft/formats/models/fbx_geometry.hpp"
#include "croft/formats/models/model_objects.hpp"

namespace croft {
namespace {

constexpr std::int64_t kFbxRoot = 0, kFbxDocument = 1000;

FbxRecord fbx_header() {
  FbxRecord header("FBXHeaderExtension");
  header.add("FBXHeaderVersion", 1003);
  header.add("FBXVersion", kFbxVersion);
  header.add("EncryptionType", 0);
  FbxRecord& time = header.add("CreationTimeStamp");
  for (const auto& [part, value] : {std::pair{"Version", 1000},
                                    {"Year", 1970},
                                    {"Month", 1},
                                    {"Day", 1},
                                    {"Hour", 10},
                                    {"Minute", 0},
                                    {"Second", 0},
                                    {"Millisecond", 0}}) {
    time.add(part, value);
  }
  header.add("Creator", "Croft");
  return header;
}

FbxRecord fbx_settings() {
  FbxRecord settings("GlobalSettings");
  settings.add("Version", 1000);
  FbxRecord& properties = settings.add("Properties70");
  for (const auto& [name, axis] : {std::pair{"UpAxis", 1}, {"FrontAxis", 2}, {"CoordAxis", 0}, {"OriginalUpAxis", 1}}) {
    properties.add("P", name, "int", "Integer", "", axis);
    properties.add("P", fmt::format("{}Sign", name), "int", "Integer", "", 1);
  }
  properties.add("P", "UnitScaleFactor", "double", "Number", "", 1.0);
  properties.add("P", "OriginalUnitScaleFactor", "double", "Number", "", 1.0);
  return settings;
}

FbxRecord fbx_documents() {
  FbxRecord documents("Documents");
  documents.add("Count", 1);
  FbxRecord& document = documents.add("Document", kFbxDocument, "Scene", "Scene");
  FbxRecord& properties = document.add("Properties70");
  properties.add("P", "SourceObject", "object", "", "");
  properties.add("P", "ActiveAnimStackName", "KString", "", "", "");
  document.add("RootNode", kFbxRoot);
  return documents;
}

FbxRecord fbx_material(std::int64_t id, std::string_view name, const Material& material) {
  FbxRecord record("Material", id, fbx_name(name, "Material"), "");
  record.add("Version", 102);
  record.add("ShadingModel", "Phong");
  record.add("MultiLayer", 0);
  FbxRecord& properties = record.add("Properties70");
  const auto color = [&](std::string_view key, Vec3 value) {
    properties.add("P", key, "Color", "", "A", value.x, value.y, value.z);
  };
  const auto number = [&](std::string_view key, double value) { properties.add("P", key, "Number", "", "A", value); };
  const double opacity = material.alpha == Material::Alpha::opaque ? 1 : material.color[3];
  const double shininess = 100 * (1 - material.roughness) * (1 - material.roughness);
  color("DiffuseColor", {material.color[0], material.color[1], material.color[2]});
  number("DiffuseFactor", 1);
  color("EmissiveColor", material.emissive);
  number("EmissiveFactor", material.emissive_strength);
  color("SpecularColor", {1, 1, 1});
  number("SpecularFactor", 0.25);
  // Programs read one or the other of each of these pairs.
  number("Shininess", shininess);
  number("ShininessExponent", shininess);
  color("TransparentColor", Vec3{1, 1, 1} * (opacity < 1 ? 1 : 0));
  number("TransparencyFactor", 1 - opacity);
  number("Opacity", opacity);
  number("ReflectionFactor", material.metallic);
  return record;
}

}  // namespace

std::int64_t FbxScene::new_id(std::string_view kind) {
  ++counts_[kind];
  return ++last_id_;
}

void FbxScene::add(std::string_view name, const Mesh& mesh, Vec3 place) {
  const std::string plain = plain_name(name);
  const std::int64_t id = new_id("Model");
  FbxRecord& model = objects_.add("Model", id, fbx_name(plain, "Model"), "Mesh");
  model.add("Version", 232);
  const Vec3 shift = to_fbx(place);
  FbxRecord& properties = model.add("Properties70");
  properties.add("P", "Lcl Translation", "Lcl Translation", "", "A", shift.x, shift.y, shift.z);
  properties.add("P", "DefaultAttributeIndex", "int", "Integer", "", 0);
  properties.add("P", "InheritType", "enum", "", "", 1);
  model.add("Shading", true);
  model.add("Culling", "CullingOff");
  connections_.add("C", "OO", id, kFbxRoot);

  // A model's materials are numbered in the order of their connections.
  std::vector<std::int64_t> connected;
  std::vector<std::int32_t> slots(mesh.materials.size(), -1);
  for (const std::uint32_t index : mesh.face_materials) {
    if (slots[index] < 0) {
      const std::int64_t material = material_id(mesh.materials[index]);
      slots[index] = static_cast<std::int32_t>(std::ranges::find(connected, material) - connected.begin());
      if (std::cmp_equal(slots[index], connected.size())) {
        connected.push_back(material);
        connections_.add("C", "OO", material, id);
      }
    }
  }
  const std::int64_t geometry = new_id("Geometry");
  objects_.adopt(fbx_geometry(geometry, plain, mesh, slots));
  connections_.add("C", "OO", geometry, id);
}

std::int64_t FbxScene::material_id(const Material& material) {
  const std::size_t index = materials_.add(material);
  if (index == material_ids_.size()) {
    const std::string name = materials_.all()[index].name;
    const std::int64_t id = material_ids_.emplace_back(new_id("Material"));
    objects_.adopt(fbx_material(id, name, material));
    add_map(id, name, "DiffuseColor", material.color_map);
    add_map(id, name, "EmissiveColor", material.emissive_map);
    add_map(id, name, "NormalMap", material.normal_map);
  }
  return material_ids_[index];
}

// A texture is one use of a picture, which FBX calls a video.
void FbxScene::add_map(std::int64_t material, std::string_view material_name, std::string_view property,
                       const TextureUse& use) {
  if (!use.texture) {
    return;
  }
  const std::size_t index = materials_.add_picture(use.texture);
  // Importers unpack pictures by name, and keep one that is already there.
  const std::string file = fmt::format("texture_{:016x}{}", hash_text(use.texture->bytes), ending_of(*use.texture));
  if (index == picture_ids_.size()) {
    FbxRecord& video =
        objects_.add("Video", picture_ids_.emplace_back(new_id("Video")), fbx_name(file, "Video"), "Clip");
    video.add("Type", "Clip");
    video.add("Properties70").add("P", "Path", "KString", "XRefUrl", "", file);
    video.add("UseMipMap", 0);
    video.add("Filename", file);
    video.add("RelativeFilename", file);
    video.add("Content", FbxRecord::Raw{use.texture->bytes});
  }
  const std::int64_t id = new_id("Texture");
  const std::string name = fbx_name(fmt::format("{}_{}", material_name, property), "Texture");
  FbxRecord& texture = objects_.add("Texture", id, name, "");
  texture.add("Type", "TextureVideoClip");
  texture.add("Version", 202);
  texture.add("TextureName", name);
  FbxRecord& properties = texture.add("Properties70");
  properties.add("P", "UVSet", "KString", "", "", "UVMap");
  properties.add("P", "UseMaterial", "bool", "", "", 1);
  properties.add("P", "WrapModeU", "enum", "", "", use.texture->wrap_u == Texture::Wrap::clamp ? 1 : 0);
  properties.add("P", "WrapModeV", "enum", "", "", use.texture->wrap_v == Texture::Wrap::clamp ? 1 : 0);
  texture.add("Media", fbx_name(file, "Video"));
  texture.add("FileName", file);
  texture.add("RelativeFilename", file);
  connections_.add("C", "OP", id, material, property);
  connections_.add("C", "OO", picture_ids_[index], id);
}

FbxRecord FbxScene::definitions() const {
  std::map<std::string_view, std::int32_t> counts = counts_;
  counts["GlobalSettings"] = 1;
  std::int32_t total = 0;
  std::ranges::for_each(counts, [&](const auto& kind) { total += kind.second; });
  FbxRecord definitions("Definitions");
  definitions.add("Version", 100);
  definitions.add("Count", total);
  for (const auto& [kind, count] : counts) {
    definitions.add("ObjectType", kind).add("Count", count);
  }
  return definitions;
}

std::string FbxScene::finish() {
  FbxRecord takes("Takes");
  takes.add("Current", "");
  const std::array records{FbxRecord("Creator", "Croft"), fbx_settings(),  fbx_documents(),
                           FbxRecord("References"),       definitions(),   std::move(objects_),
                           std::move(connections_),       std::move(takes)};
  return fbx_bytes(fbx_header(), records);
}

}  // namespace croft
