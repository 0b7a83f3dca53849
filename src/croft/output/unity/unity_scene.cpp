#include "croft/output/unity/unity_scene.hpp"

#include <fmt/format.h>

#include "croft/formats/glb_file.hpp"
#include "croft/output/folders/export_names.hpp"
#include "croft/output/value_json.hpp"

namespace croft {
namespace {

std::vector<float> unity_vectors(std::span<const std::array<float, 3>> vectors) {
  std::vector<float> numbers;
  for (const auto& [x, y, z] : vectors) {
    numbers.insert(numbers.end(), {x, z, y});
  }
  return numbers;
}

// The members for one part's triangles. Unity's run clockwise, and its v runs upwards.
std::string triangles_json(const ModelPart& part) {
  const TextureUse& map = part.material.color_map;
  std::vector<float> uvs, colors;
  for (const auto& [u, v] : part.uvs[0]) {
    uvs.insert(uvs.end(), {static_cast<float>(u * map.scale.x + map.offset.x),
                           static_cast<float>(1 - v * map.scale.y - map.offset.y)});
  }
  std::ranges::for_each(part.colors,
                        [&](const auto& color) { colors.insert(colors.end(), color.begin(), color.end()); });
  std::vector<std::uint32_t> indices = part.indices;
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    std::swap(indices[first + 1], indices[first + 2]);
  }
  return fmt::format(R"("positions":[{}],"normals":[{:.4g}],"uvs":[{}],"colors":[{:.3g}],"indices":[{}])",
                     fmt::join(unity_vectors(part.positions), ","), fmt::join(unity_vectors(part.normals), ","),
                     fmt::join(uvs, ","), fmt::join(colors, ","), fmt::join(indices, ","));
}

}  // namespace

std::string unity_numbers(Vec3 vector) { return fmt::format("{}", fmt::join(to_float3(to_unity(vector)), ",")); }

std::string unity_pose(Vec3 place, Quat turn, Vec3 scale) {
  return fmt::format("{},{},{},{}", unity_numbers(place), unity_numbers({-turn.x, -turn.y, -turn.z}),
                     static_cast<float>(turn.w) + 0.0F, unity_numbers(scale));
}

std::string unity_pairs(const Attributes& attributes, std::size_t row) {
  std::vector<std::string> pairs;
  for (const auto& [name, values] : attributes) {
    const std::string value = json_value(values, row);
    pairs.push_back(fmt::format(R"({{"name":{},"value":{}}})", json_string(name),
                                values.type == ValueType::text ? value : json_string(value)));
  }
  return fmt::format("[{}]", fmt::join(pairs, ","));
}

void UnityScene::node(const std::string& path, std::string_view members) {
  const std::size_t slash = path.rfind('/');
  const std::string parent = slash == std::string::npos ? "" : path.substr(0, slash);
  if (!parent.empty() && !numbers_.contains(parent)) {
    node(parent, "");
  }
  nodes_.push_back(fmt::format(R"({{"name":"{}","parent":{}{}}})", path.substr(slash + 1),
                               parent.empty() ? 0 : numbers_.at(parent), members));
  numbers_[path] = static_cast<int>(nodes_.size());
}

std::string UnityScene::material_json(const ModelPart& part) {
  const Material& material = part.material;
  const std::shared_ptr<const Texture>& texture = material.color_map.texture;
  if (texture) {
    files_.put(texture_path(*texture), texture->bytes);
  }
  return fmt::format(
      R"("material":{},"color":[{}],"texture":"{}","metallic":{},"roughness":{},"cutoff":{},"blends":{},"doubleSided":{})",
      json_string(material.name), fmt::join(material.color, ","), texture ? texture_path(*texture) : "",
      material.metallic, material.roughness, material.alpha == Material::Alpha::mask ? material.alpha_cutoff : 0,
      material.alpha == Material::Alpha::blend, material.double_sided);
}

std::string UnityScene::mesh(std::string_view key, const std::string& name, const Model& model) {
  std::vector<std::string> parts(model.parts.size());
  std::ranges::transform(model.parts, parts.begin(), [&](const ModelPart& part) {
    return fmt::format("{{{},{}}}", material_json(part), triangles_json(part));
  });
  meshes_.push_back(fmt::format(R"({{"name":"{}","parts":[{}]}})", name, fmt::join(parts, ",")));
  return fmt::format(R"(,"{}":"{}")", key, name);
}

std::string UnityScene::hull(const std::string& name, const Mesh& piece, Vec3 origin) {
  ModelPart part{.indices = piece.corners};
  std::ranges::transform(piece.positions, std::back_inserter(part.positions),
                         [&](Vec3 place) { return to_float3(place - origin); });
  return mesh("collider", name, {{std::move(part)}}) + R"(,"convex":true)";
}

std::string UnityScene::finish(std::string_view root_members) const {
  return fmt::format("{{\"format\":1,\"meshes\":[\n{}\n],\"nodes\":[\n{{\"name\":\"root\",\"parent\":-1{}}}{}{}\n]}}\n",
                     fmt::join(meshes_, ",\n"), root_members, nodes_.empty() ? "" : ",\n", fmt::join(nodes_, ",\n"));
}

}  // namespace croft
