#include <algorithm>

#include "croft/algorithms/booleans/collision.hpp"
#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/algorithms/raster/terrain_lod.hpp"
#include "croft/capi/errors.hpp"
#include "croft/capi/views.hpp"

namespace croft::capi {
namespace {

struct InstancesView : croft_instances, Fixed {
  InstancesView(const InstanceBatch& batch, std::vector<std::uint32_t> picked)
      : rows{&batch.points.attributes, std::move(picked)} {
    const Points& points = batch.points;
    const auto interleaved = [&]<class T>(std::vector<T>& to, Field first, std::size_t width) {
      to.resize(width * rows.picked.size());
      for (std::size_t part = 0; part < width; ++part) {
        for (std::size_t index = 0; index < rows.picked.size(); ++index) {
          to[width * index + part] = static_cast<T>(points[first + part][rows.picked[index]]);
        }
      }
      return to.data();
    };
    std::ranges::transform(rows.picked, std::back_inserter(all_ids),
                           [&](std::uint32_t row) { return points.ids[row]; });
    static_cast<croft_instances&>(*this) = {batch.node.c_str(),
                                            points.attributes.find(kAssetAttribute)->text(rows.picked[0]).c_str(),
                                            all_ids.size(),
                                            all_ids.data(),
                                            interleaved(all_positions, Field::x, 3),
                                            interleaved(all_rotations, Field::qx, 4),
                                            interleaved(all_scales, Field::sx, 3)};
  }

  RowsView rows;
  std::vector<std::uint64_t> all_ids;
  std::vector<double> all_positions;
  std::vector<float> all_rotations, all_scales;
};

struct LodView : croft_terrain_lod, Fixed {
  explicit LodView(TerrainLod made)
      : croft_terrain_lod{made.indices.size(), made.indices.data(), made.error}, lod(std::move(made)) {}

  TerrainLod lod;
};

struct TerrainView : croft_terrain, Fixed {
  explicit TerrainView(const TerrainPatch& source) : patch(source), levels(terrain_lod_count(source.vertices)) {
    const Window& window = patch.vertices;
    const Raster& ground = patch.heights;
    for (std::int64_t j = window.south; j < window.north; ++j) {
      for (std::int64_t i = window.west; i < window.east; ++i) {
        all_heights.push_back(ground.at(i, j));
        const Vec3 normal{ground.at(i - 1, j) - ground.at(i + 1, j), ground.at(i, j - 1) - ground.at(i, j + 1),
                          2 * window.spacing};
        std::ranges::copy(to_float3(normal * (1 / length(normal))), std::back_inserter(all_normals));
        std::ranges::transform(patch.weights, std::back_inserter(all_weights),
                               [&](const auto& layer) { return layer.second.at(i, j); });
        if (patch.holes) {
          all_holes.push_back(patch.holes->at(i, j) == 1 ? 1 : 0);
        }
      }
    }
    std::ranges::transform(patch.weights, std::back_inserter(all_materials),
                           [](const auto& layer) { return static_cast<std::uint32_t>(layer.first); });
    static_cast<croft_terrain&>(*this) = {patch.node.c_str(),
                                          window.spacing,
                                          window.west,
                                          window.south,
                                          static_cast<std::size_t>(window.width()),
                                          static_cast<std::size_t>(window.height()),
                                          all_heights.data(),
                                          all_normals.data(),
                                          std::ranges::count(all_holes, 1) > 0 ? all_holes.data() : nullptr,
                                          all_materials.size(),
                                          all_materials.data(),
                                          all_weights.data()};
  }

  const TerrainPatch& patch;
  std::vector<LazyViews<LodView>> levels;
  std::vector<float> all_heights, all_normals, all_weights;
  std::vector<std::uint8_t> all_holes;
  std::vector<std::uint32_t> all_materials;
};

void add_instances(const InstanceBatch& batch, std::deque<InstancesView>& views) {
  const Numbers& assets = batch.points.attributes.find(kAssetAttribute)->parts[0];
  std::map<double, std::vector<std::uint32_t>> by_asset;
  for (std::uint32_t row = 0; row < batch.points.size; ++row) {
    by_asset[assets[row]].push_back(row);
  }
  for (auto& entry : by_asset) {
    views.emplace_back(batch, std::move(entry.second));
  }
}

void add_meshes(std::span<const MeshBatch> batches, Vec3 origin, std::deque<MeshView>& views) {
  for (const auto& [node, meshes] : batches) {
    for (std::uint32_t row = 0; row < meshes.size(); ++row) {
      for (ModelPart& part : model_of(meshes[row], origin).parts) {
        MeshView& view = views.emplace_back(node, std::move(part), origin);
        view.id = meshes.rows.ids[row];
        view.row.attributes = &meshes.rows.attributes;
        view.row.picked = {row};
      }
    }
  }
}

void add_pieces(std::span<const MeshBatch> batches, Vec3 origin, std::deque<MeshView>& views) {
  for (const auto& [node, meshes] : batches) {
    for (std::uint32_t row = 0; row < meshes.size(); ++row) {
      if (collider_of(meshes, row) != MeshCollider::pieces) {
        continue;
      }
      for (const Mesh& piece : collision_pieces(meshes[row])) {
        ModelPart part{.indices = piece.corners, .material = {.name = "collision"}};
        std::ranges::transform(piece.positions, std::back_inserter(part.positions),
                               [&](Vec3 place) { return to_float3(place - origin); });
        views.emplace_back(node, std::move(part), origin).id = meshes.rows.ids[row];
      }
    }
  }
}

void add_proxy(Proxy proxy, Vec3 origin, std::deque<MeshView>& views) {
  ModelPart part{
      .positions = std::move(proxy.positions), .indices = std::move(proxy.indices), .material = {.name = "proxy"}};
  for (const std::array<std::uint8_t, 4>& color : proxy.colors) {
    std::ranges::transform(color, part.colors.emplace_back().begin(),
                           [](std::uint8_t channel) { return static_cast<float>(channel) / 255; });
  }
  if (!part.indices.empty()) {
    views.emplace_back("proxy", std::move(part), origin);
  }
}

}  // namespace
}  // namespace croft::capi

struct croft_result {
  croft::Cell cell;
  std::shared_ptr<const croft::Catalog> catalog;
  croft::capi::LazyViews<croft::capi::InstancesView> instances;
  croft::capi::LazyViews<croft::capi::TerrainView> terrain;
  croft::capi::LazyViews<croft::capi::MeshView> meshes, pieces, volumes, proxies;
};

namespace croft::capi {
namespace {

template <class View, class Add>
const View* view_in(const croft_result* result, LazyViews<View> croft_result::* views, std::size_t index,
                    const Add& add) {
  return result == nullptr ? nullptr : or_nothing([&] {
    return (result->*views).at(index, [&](std::deque<View>& made) {
      std::ranges::for_each(result->cell.chunks, [&](const Chunk& chunk) { add(chunk, made); });
    });
  });
}

}  // namespace

croft_result* new_result(Cell cell, std::shared_ptr<const Catalog> catalog) {
  return new croft_result{std::move(cell), std::move(catalog)};
}

}  // namespace croft::capi

using croft::Chunk;
using croft::capi::view_in;

void croft_result_free(croft_result* result) { delete result; }

const croft_instances* croft_result_instances(const croft_result* result, size_t index) {
  return view_in(result, &croft_result::instances, index, [](const Chunk& chunk, auto& made) {
    std::ranges::for_each(chunk.instances, [&](const auto& batch) { croft::capi::add_instances(batch, made); });
  });
}

const croft_attribute* croft_instances_attribute(const croft_instances* instances, size_t index) {
  const auto* view = static_cast<const croft::capi::InstancesView*>(instances);
  return view == nullptr ? nullptr : croft::capi::or_nothing([&] { return view->rows.attribute(index); });
}

const croft_terrain* croft_result_terrain(const croft_result* result, size_t index) {
  return view_in(result, &croft_result::terrain, index, [](const Chunk& chunk, auto& made) {
    std::ranges::for_each(chunk.terrain, [&](const auto& patch) { made.emplace_back(patch); });
  });
}

const croft_terrain_lod* croft_terrain_level(const croft_terrain* terrain, size_t level) {
  const auto* view = static_cast<const croft::capi::TerrainView*>(terrain);
  return view == nullptr || level >= view->levels.size() ? nullptr : croft::capi::or_nothing([&] {
    const croft::TerrainPatch& patch = view->patch;
    return view->levels[level].at(0, [&](auto& made) {
      made.emplace_back(croft::terrain_lod(patch.heights, patch.holes ? &*patch.holes : nullptr, patch.vertices,
                                           static_cast<int>(level)));
    });
  });
}

const croft_mesh* croft_result_mesh(const croft_result* result, size_t index) {
  return view_in(result, &croft_result::meshes, index,
                 [](const Chunk& chunk, auto& made) { croft::capi::add_meshes(chunk.meshes, chunk.origin(), made); });
}

const croft_mesh* croft_result_convex_piece(const croft_result* result, size_t index) {
  return view_in(result, &croft_result::pieces, index,
                 [](const Chunk& chunk, auto& made) { croft::capi::add_pieces(chunk.meshes, chunk.origin(), made); });
}

const croft_mesh* croft_result_volume(const croft_result* result, size_t index) {
  return view_in(result, &croft_result::volumes, index,
                 [](const Chunk& chunk, auto& made) { croft::capi::add_meshes(chunk.volumes, chunk.origin(), made); });
}

const croft_mesh* croft_result_proxy(const croft_result* result, size_t index) {
  std::optional<croft::ProxyMaker> maker;
  return view_in(result, &croft_result::proxies, index, [&](const Chunk& chunk, auto& made) {
    const std::vector<croft::Proxy>& stored = result->cell.proxies;
    const bool is_stored = chunk.part < stored.size() && !stored[chunk.part].indices.empty();
    croft::capi::add_proxy(
        is_stored ? stored[chunk.part] : (maker ? *maker : maker.emplace(*result->catalog)).make(chunk), chunk.origin(),
        made);
  });
}
