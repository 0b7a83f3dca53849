#include "croft/server/view/held_cell.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/signature.hpp"
#include "croft/core/text.hpp"

namespace croft::server {
namespace {

void send_part(const Sending& to, const char* kind, const CellName& cell, Json message, const Arrays& arrays) {
  message.update({{"kind", kind}, {"version", to.version}, {"cell", cell_json(cell)}});
  to.outbox.send(fmt::format("{} {} {} {}", kind, cell.size, cell.x, cell.y), arrays.frame(message));
}

bool are_one_batch(const MeshBatch& one, const MeshBatch& other) {
  bool same = one.node == other.node && one.meshes.size() == other.meshes.size();
  for (std::size_t row = 0; same && row < one.meshes.size(); ++row) {
    same = one.meshes.shared(row) == other.meshes.shared(row) && one.meshes.rows.ids[row] == other.meshes.rows.ids[row];
  }
  return same;
}

}  // namespace

Json cell_json(const CellName& cell) { return {{"size", cell.size}, {"x", cell.x}, {"y", cell.y}}; }

void HeldCell::send_ground(const Sending& to, const WantedCell& cell, std::span<const Chunk> chunks,
                           const Region& changed) {
  std::vector<const TerrainPatch*> patches;
  Signature content, shading;
  for (const Chunk& chunk : chunks) {
    for (const TerrainPatch& patch : chunk.terrain) {
      patches.push_back(&patch);
      shading.add(ground_step(patch.vertices.spacing, cell.range)).add(to.looks.ground_hash);
      content.add(ground_hash(patch)).add(shading);
    }
  }
  if (std::exchange(ground_, content.low) == content.low) {
    return;
  }
  if (std::exchange(shading_, shading.low) != shading.low) {
    shades_.assign(patches.size(), {});
  }
  Arrays arrays;
  Json list = Json::array();
  for (std::size_t index = 0; index < patches.size(); ++index) {
    const GroundGrid grid(*patches[index], ground_step(patches[index]->vertices.spacing, cell.range));
    grid.shade(shades_[index], changed, to.looks.palette);
    list.push_back(grid.json(shades_[index], chunks[0].origin(), to.looks.palette, arrays));
  }
  send_part(to, "ground", cell.name, {{"patches", std::move(list)}}, arrays);
}

void HeldCell::send_meshes(const Sending& to, const WantedCell& cell, std::span<const Chunk> chunks) {
  std::vector<MeshBatch> batches;
  std::ranges::for_each(chunks,
                        [&](const Chunk& chunk) { std::ranges::copy(chunk.meshes, std::back_inserter(batches)); });
  if (std::ranges::equal(batches, std::exchange(sent_meshes_, batches), are_one_batch)) {
    return;
  }
  Arrays arrays;
  Json list = Json::array();
  for (const auto& [node, meshes] : batches) {
    for (std::size_t row = 0; row < meshes.size(); ++row) {
      list.push_back({{"node", node},
                      {"id", id_text(meshes.rows.ids[row])},
                      {"shapes", shapes_json(model_of(meshes[row], chunks[0].origin()), arrays, to.images)}});
    }
  }
  if (const std::uint64_t hash = list.empty() ? 0 : arrays.hash(list); std::exchange(meshes_, hash) != hash) {
    send_part(to, "meshes", cell.name, {{"meshes", std::move(list)}}, arrays);
  }
}

void HeldCell::send_things(const Sending& to, const WantedCell& cell, const Things& things, std::uint64_t allowed) {
  Arrays arrays;
  Json message{{"instances", things.json(allowed, arrays)}};
  if (Json proxy = allowed == 0 && things.count() > 0 && !cell.is_fine ? things.proxy_json(arrays, to.images) : Json();
      !proxy.is_null()) {
    message["proxy"] = std::move(proxy);
  }
  if (const std::uint64_t hash = arrays.empty() ? 0 : arrays.hash(message); std::exchange(things_, hash) != hash) {
    send_part(to, "things", cell.name, std::move(message), arrays);
  }
}

}  // namespace croft::server
