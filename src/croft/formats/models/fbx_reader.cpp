#include "croft/formats/models/fbx_reader.hpp"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <set>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/region.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/file_kind.hpp"
#include "croft/formats/gltf_axes.hpp"
#include "croft/formats/models/fbx_polygons.hpp"
#include "croft/formats/models/side_files.hpp"

namespace croft {
namespace {

constexpr int kDeepestFbxScene = 256;
constexpr std::size_t kMostFbxFaces = 20'000'000;

double fbx_number(const FbxNode& object, std::string_view key, double otherwise, std::size_t part = 0) {
  const FbxNode& entry = object.property(key);
  return entry.values.size() > 4 + part && std::abs(entry.value(4 + part).number) < 1e15 ? entry.value(4 + part).number
                                                                                         : otherwise;
}

Vec3 fbx_vector(const FbxNode& object, std::string_view key, double otherwise = 0) {
  return {fbx_number(object, key, otherwise), fbx_number(object, key, otherwise, 1),
          fbx_number(object, key, otherwise, 2)};
}

// It is stored as "NAME\0\1Model" in a binary file, and as "Model::NAME" in a text.
std::string fbx_object_name(const FbxNode& object) {
  const std::string& text = object.value(1).text;
  const std::size_t end = text.find('\0'), start = text.find("::");
  return decode_text(end != std::string::npos || start == std::string::npos ? text.substr(0, end)
                                                                            : text.substr(start + 2));
}

Quat fbx_turn(Vec3 degrees, double order) {
  constexpr std::array<std::string_view, 6> kOrders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
  Quat turn;
  for (const char axis : kOrders.at(order >= 0 && order < 6 ? static_cast<std::size_t>(order) : 0)) {
    turn = from_angles(degrees * Vec3{axis == 'x' ? 1.0 : 0, axis == 'y' ? 1.0 : 0, axis == 'z' ? 1.0 : 0}) * turn;
  }
  return turn;
}

// As the FBX SDK's manual gives it, under "Computing transformation matrices".
Affine fbx_placement(const FbxNode& model) {
  Quat turn = from_angles(fbx_vector(model, "Lcl Rotation"));
  if (fbx_number(model, "RotationActive", 0) != 0) {
    turn = from_angles(fbx_vector(model, "PreRotation")) *
           fbx_turn(fbx_vector(model, "Lcl Rotation"), fbx_number(model, "RotationOrder", 0)) *
           inverse(from_angles(fbx_vector(model, "PostRotation")));
  }
  const Vec3 turn_pivot = fbx_vector(model, "RotationPivot"), scale_pivot = fbx_vector(model, "ScalingPivot");
  return Affine::from(fbx_vector(model, "Lcl Translation") + fbx_vector(model, "RotationOffset") + turn_pivot, turn,
                      {1, 1, 1}) *
         Affine::from(fbx_vector(model, "ScalingOffset") + scale_pivot - turn_pivot, {},
                      fbx_vector(model, "Lcl Scaling", 1)) *
         Affine{.shift = -scale_pivot};
}

Affine fbx_axes(const FbxNode& settings, const Location& file) {
  const double metres = fbx_number(settings, "UnitScaleFactor", 1) / 100;
  std::array<Vec3, 3> images;
  for (const auto& [name, usual, way] :
       {std::tuple{"CoordAxis", 0, Vec3{1, 0, 0}}, {"UpAxis", 1, {0, 1, 0}}, {"FrontAxis", 2, {0, 0, 1}}}) {
    const auto axis = static_cast<std::size_t>(std::clamp(fbx_number(settings, name, usual), 0.0, 2.0));
    images.at(axis) = from_gltf(way) * (fbx_number(settings, fmt::format("{}Sign", name), 1) < 0 ? -metres : metres);
  }
  const Affine map{images[0], images[1], images[2]};
  if (map.determinant() == 0) {
    refuse_damaged_fbx(file, "its axes or its unit make no sense");
  }
  return map;
}

// A text holds it in base64, in several pieces.
std::string embedded_picture(const FbxNode& video) {
  std::string content;
  std::ranges::for_each(video["Content"].values, [&](const FbxNode::Value& piece) { content += piece.text; });
  std::vector<unsigned char> bytes;
  std::string media_type;
  const bool is_text =
      kind_of_file(content) == FileKind::unknown &&
      tinygltf::DecodeDataURI(&bytes, media_type, "data:application/octet-stream;base64," + content, 0, false);
  return is_text ? std::string(bytes.begin(), bytes.end()) : content;
}

class FbxReader {
 public:
  FbxReader(const FileView& files, const std::filesystem::path& path)
      : files_(files), place_{utf8(path)}, root_(parse_fbx(files.read(path), utf8(path))) {
    std::map<std::int64_t, const FbxNode*> objects;
    for (const FbxNode& object : root_["Objects"].children) {
      objects.emplace(object.value().whole, &object);
      names_.insert(object.name == "Model" ? fbx_object_name(object) : "");
    }
    for (const FbxNode& link : root_["Connections"].children) {
      if (const auto child = objects.find(link.value(1).whole); child != objects.end()) {
        links_[link.value(2).whole].emplace_back(child->second, link.value(3).text);
      }
    }
  }

  MeshFile read() {
    add_children(0, fbx_axes(root_["GlobalSettings"], place_), 0, false);
    file_.finish();
    if (file_.seen.empty()) {
      throw Error(place_, "has no faces in its scene; export it with its meshes selected and visible, as polygons");
    }
    return std::move(file_);
  }

 private:
  std::vector<const FbxNode*> inside(std::int64_t parent, std::string_view kind, std::string_view property = "") {
    std::vector<const FbxNode*> found;
    for (const auto& [child, linked_as] : links_[parent]) {
      if (child->name == kind && linked_as == property) {
        found.push_back(child);
      }
    }
    return found;
  }

  bool is_coarser_level(const std::string& name) const {
    const std::size_t mark = name.rfind("_LOD");
    return mark != std::string::npos && !name.ends_with("_LOD0") && names_.contains(name.substr(0, mark) + "_LOD0");
  }

  void add_children(std::int64_t parent, const Affine& map, int depth, bool only_first) {
    for (const FbxNode* model : inside(parent, "Model")) {
      if (depth > kDeepestFbxScene || !visited_.insert(model).second) {
        refuse_damaged_fbx(place_,
                           fmt::format("an object has two parents, or more than {} ancestors", kDeepestFbxScene));
      }
      if (!is_coarser_level(fbx_object_name(*model))) {
        const Affine own = map * fbx_placement(*model);
        add_meshes(*model, own);
        add_children(model->value().whole, own, depth + 1, model->value(2).text == "LodGroup");
      }
      if (only_first) {
        return;
      }
    }
  }

  void add_meshes(const FbxNode& model, const Affine& map) {
    const std::string name = fbx_object_name(model);
    if (fbx_number(model, "Visibility", 1) == 0 && !is_collision_name(name)) {
      return;
    }
    const Affine own = map * Affine::from(fbx_vector(model, "GeometricTranslation"),
                                          from_angles(fbx_vector(model, "GeometricRotation")),
                                          fbx_vector(model, "GeometricScaling", 1));
    std::vector<Material> materials;
    for (const FbxNode* material : inside(model.value().whole, "Material")) {
      materials.push_back(material_from(*material));
    }
    materials.resize(std::max<std::size_t>(materials.size(), 1), {.name = "plain", .color = {0.5, 0.5, 0.5, 1}});
    for (const FbxNode* geometry : inside(model.value().whole, "Geometry")) {
      Mesh mesh = transformed(fbx_polygons(*geometry, materials, place_), own);
      faces_ += mesh.face_count();
      if (faces_ > kMostFbxFaces) {
        throw Error(place_, fmt::format("has more than {} triangles; export a simpler model", kMostFbxFaces));
      }
      if (!std::ranges::all_of(mesh.positions, [](Vec3 place) { return length(place) < kWorldLimit; })) {
        refuse_damaged_fbx(place_, "an object is impossibly large");
      }
      if (mesh.uvs.empty()) {
        std::ranges::for_each(mesh.materials,
                              [](Material& one) { one.color_map = one.normal_map = one.emissive_map = {}; });
      }
      file_.add({name, std::move(mesh)});
    }
  }

  Material material_from(const FbxNode& node) {
    const auto share = [](double number) { return std::clamp(number, 0.0, 1.0); };
    const Vec3 color = fbx_vector(node, "DiffuseColor", 0.8), clear = fbx_vector(node, "TransparentColor");
    const Vec3 glow = fbx_vector(node, "EmissiveColor") * fbx_number(node, "EmissiveFactor", 1);
    const double shininess = fbx_number(node, "Shininess", fbx_number(node, "ShininessExponent", 0));
    // Programs disagree on the other two, and nobody models what cannot be seen.
    const double opacity = share(fbx_number(node, "Opacity", 1 - fbx_number(node, "TransparencyFactor", 0) * clear.x));
    Material material{.name = fbx_object_name(node),
                      .color = {share(color.x), share(color.y), share(color.z), opacity > 0 ? opacity : 1},
                      .roughness = 1 - std::sqrt(share(shininess / 100)),
                      .emissive = {share(glow.x), share(glow.y), share(glow.z)},
                      .color_map = map_from(node, "DiffuseColor"),
                      .normal_map = map_from(node, "NormalMap"),
                      .emissive_map = map_from(node, "EmissiveColor")};
    // A picture takes the colour's place.
    material.color = material.color_map.texture ? std::array{1.0, 1.0, 1.0, material.color[3]} : material.color;
    material.emissive = material.emissive_map.texture ? Vec3{1, 1, 1} : material.emissive;
    if (material.color[3] < 1) {
      material.alpha = Material::Alpha::blend;
    } else if (!inside(node.value().whole, "Texture", "TransparentColor").empty() ||
               !inside(node.value().whole, "Texture", "TransparencyFactor").empty()) {
      material.alpha = Material::Alpha::mask;
    }
    return material;
  }

  TextureUse map_from(const FbxNode& material, std::string_view property) {
    const std::vector<const FbxNode*> found = inside(material.value().whole, "Texture", property);
    if (found.empty()) {
      return {};
    }
    const auto [texture, is_new] = textures_.try_emplace(found[0]);
    if (is_new) {
      texture->second = load_texture(*found[0]);
    }
    const Vec3 shift = fbx_vector(*found[0], "Translation"), scale = fbx_vector(*found[0], "Scaling", 1);
    return {.texture = texture->second, .offset = {shift.x, 1 - shift.y - scale.y}, .scale = scale.plan()};
  }

  std::string picture_bytes(const FbxNode& texture) {
    const std::string& name = texture["RelativeFilename"].value().text;
    // Of several that name one picture, only the first holds it.
    for (const FbxNode& video : root_["Objects"].children) {
      if (video.name == "Video" && video["RelativeFilename"].value().text == name) {
        if (std::string bytes = embedded_picture(video); !bytes.empty()) {
          return bytes;
        }
      }
    }
    try {
      const auto path =
          find_side_file(files_, utf8_path(place_.file), name.empty() ? texture["FileName"].value().text : name);
      return path ? files_.read(*path) : "";
    } catch (const Error&) {
      return "";
    }
  }

  std::shared_ptr<const Texture> load_texture(const FbxNode& texture) {
    std::string bytes = picture_bytes(texture);
    const FileKind kind = kind_of_file(bytes);
    if (kind == FileKind::png || kind == FileKind::jpeg) {
      return std::make_shared<Texture>(Texture{std::move(bytes), texture_media_type(kind)});
    }
    file_.warnings.push_back(
        {place_, fmt::format("a texture is left out: {} {}", in_quotes(texture["RelativeFilename"].value().text),
                             bytes.empty() ? "is missing; put it beside this file"
                                           : wrong_kind_message(kind, "a PNG or a JPEG", "convert it to one"))});
    return nullptr;
  }

  const FileView& files_;
  Location place_;
  FbxNode root_;
  /// By the id of each object: what is in it, and the property that each is linked to.
  std::map<std::int64_t, std::vector<std::pair<const FbxNode*, std::string>>> links_;
  std::set<std::string> names_;
  std::set<const FbxNode*> visited_;
  std::map<const FbxNode*, std::shared_ptr<const Texture>> textures_;
  std::size_t faces_ = 0;
  MeshFile file_;
};

}  // namespace

MeshFile read_fbx(const FileView& files, const std::filesystem::path& path) { return FbxReader(files, path).read(); }

}  // namespace croft
