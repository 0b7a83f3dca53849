#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/float_mode.hpp"
#include "croft/core/text.hpp"
#include "croft/data/mesh.hpp"
#include "croft/server/tools/blocks/block_ids.hpp"
#include "croft/server/tools/blocks/block_tools.hpp"
#include "croft/server/view/shapes.hpp"

namespace croft::server {
namespace {

Json block_json(const BlockFile& file, const Block& block) {
  const Affine placement = file.placement_of(block);
  const Solid& solid = block.solid;
  const Box bounds = block.is_group() ? Box{{}, {}} : bounds_of(solid);
  Json vertices = Json::array(), faces = Json::array();
  std::ranges::for_each(solid.vertices, [&](Vec3 vertex) { vertices.push_back(vector_json(placement.point(vertex))); });
  for (const Face& face : solid.faces) {
    std::vector<std::uint32_t> corners;
    fill_face(solid, face, corners);
    faces.push_back({{"loops", face.loops},
                     {"triangles", corners},
                     {"normal", vector_json(placement.direction(normal_of(solid, face)))},
                     {"material", solid.materials[face.material].name}});
  }
  return {{"name", block.name},
          {"parent", block.parent},
          {"mode", kBlockModes.at(static_cast<std::size_t>(block.mode))},
          {"at", vector_json(block.place.at)},
          {"angles", vector_json(block.place.angles)},
          {"material", solid.materials[0].name},
          {"pivot", vector_json(placement.shift)},
          {"axes", {vector_json(placement.x), vector_json(placement.y), vector_json(placement.z)}},
          {"bounds", {vector_json(bounds.min), vector_json(bounds.max)}},
          {"vertices", std::move(vertices)},
          {"faces", std::move(faces)}};
}

Json list_blocks(const Version& version, const Json& /*given*/, Arrays& /*arrays*/) {
  const StandardFloatMode mode;
  const BlockIds ids(version);
  Json files = Json::array();
  for (const std::filesystem::path& path : ids.paths()) {
    Json materials = Json::array(), blocks = Json::array();
    const std::vector<Diagnostic> problems = problems_in([&] {
      const std::shared_ptr<const BlockFile> file = read_block_file(version.files, path);
      for (const Material& material : file->materials) {
        const Vec3 color{material.color[0], material.color[1], material.color[2]};
        materials.push_back({{"name", material.name}, {"color", vector_json(color)}});
      }
      std::ranges::for_each(file->blocks, [&](const Block& block) { blocks.push_back(block_json(*file, block)); });
    });
    files.push_back({{"path", ids.name_of(path)},
                     {"isBuilt", is_block_file_built(ids.world(), path)},
                     {"problems", problems_json(problems, ids.world().folder())},
                     {"materials", std::move(materials)},
                     {"blocks", std::move(blocks)}});
  }
  return {{"version", version.number}, {"files", std::move(files)}};
}

// By node and id.
using BuiltMeshes = std::map<std::pair<std::string, std::uint64_t>, std::shared_ptr<const Mesh>>;

BuiltMeshes built_meshes(const Version& version) {
  const OpenVersion opened = open_version(version);
  World& world = opened.world();
  BuiltMeshes built;
  for (const Slot slot : world.products()) {
    if (const Step& step = world.plan().steps[slot.step]; step.type->product == Product::meshes) {
      const auto& meshes = std::get<Meshes>(world.evaluator().value(slot));
      for (std::size_t row = 0; row < meshes.size(); ++row) {
        built[{step.node, meshes.rows.ids[row]}] = meshes.shared(row);
      }
    }
  }
  return built;
}

void drop_shared_meshes(BuiltMeshes& real, BuiltMeshes& shown) {
  std::erase_if(real, [&](const auto& entry) {
    const auto twin = shown.find(entry.first);
    const bool is_same = twin != shown.end() &&
                         (twin->second == entry.second || content_hash(*twin->second) == content_hash(*entry.second));
    return is_same && shown.erase(entry.first) > 0;
  });
}

// The world is built a second time without them, so whatever the graph does with blocks is done to the rest.
Json hide_blocks(const Version& version, const Json& given, Arrays& arrays) {
  Version without = version;
  without.files = with_blocks_emptied(version.files, BlockIds(version).blocks(given.at("blocks")));
  BuiltMeshes real = built_meshes(version), shown = built_meshes(without);
  drop_shared_meshes(real, shown);
  Json replaced = Json::array();
  std::vector<Vec2> homes;
  for (const auto& [key, mesh] : real) {
    const Vec2 home = homes.emplace_back(home_of(*mesh));
    replaced.push_back({{"node", key.first},
                        {"id", id_text(key.second)},
                        {"origin", vector_json({home.x, home.y, 0})},
                        {"shapes", Json::array()}});
  }
  // The real meshes have given the page the same images.
  Images images;
  for (const auto& [key, mesh] : real.empty() ? BuiltMeshes() : shown) {
    const Vec2 own = home_of(*mesh);
    const auto home = std::ranges::min_element(homes, {}, [&](Vec2 other) { return length(other - own); });
    for (const Json& shape : shapes_json(model_of(*mesh, {home->x, home->y, 0}), arrays, images)) {
      replaced[home - homes.begin()]["shapes"].push_back(shape);
    }
  }
  return {{"replaced", std::move(replaced)}};
}

constexpr auto kBlockQueries = std::to_array<ToolQuery>({{"blocks", list_blocks}, {"hide_blocks", hide_blocks}});

}  // namespace

std::span<const ToolQuery> block_queries() { return kBlockQueries; }

}  // namespace croft::server
