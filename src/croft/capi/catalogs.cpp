#include "croft/algorithms/mesh/colliders.hpp"
#include "croft/capi/errors.hpp"
#include "croft/capi/views.hpp"

namespace croft::capi {
namespace {

struct AssetView : croft_asset, Fixed {
  explicit AssetView(const Asset& source)
      : asset(source),
        collider_name(kColliderNames[static_cast<std::size_t>(source.collider)]),
        lods(1 + source.lods.size()) {
    for (const AssetLod& lod : asset.lods) {
      distances.push_back(lod.distance);
    }
    const auto& [low, high] = asset.bounds;
    static_cast<croft_asset&>(*this) = {asset.name.c_str(),    asset.marker.c_str(),     collider_name.c_str(),
                                        {low.x, low.y, low.z}, {high.x, high.y, high.z}, asset.cull_distance,
                                        asset.shadows,         distances.size(),         distances.data()};
  }

  const Asset& asset;
  std::string collider_name;
  std::vector<double> distances{0};
  std::vector<LazyViews<MeshView>> lods;
};

}  // namespace
}  // namespace croft::capi

struct croft_catalog {
  std::shared_ptr<const croft::Catalog> catalog;
  std::deque<croft::capi::AssetView> assets;
  std::deque<croft_material> grounds;
};

croft_catalog* croft::capi::new_catalog(std::shared_ptr<const Catalog> catalog) {
  auto made = std::make_unique<croft_catalog>();
  made->catalog = std::move(catalog);
  for (const Asset& asset : made->catalog->assets) {
    made->assets.emplace_back(asset);
  }
  for (const TerrainMaterial& ground : made->catalog->materials) {
    made->grounds.emplace_back(material_view(ground.material)).tile = ground.tile;
  }
  return made.release();
}

void croft_catalog_free(croft_catalog* catalog) { delete catalog; }

const croft_asset* croft_catalog_asset(const croft_catalog* catalog, size_t index) {
  return catalog == nullptr ? nullptr : croft::capi::at_or_null(catalog->assets, index);
}

const croft_material* croft_catalog_ground(const croft_catalog* catalog, size_t index) {
  return catalog == nullptr ? nullptr : croft::capi::at_or_null(catalog->grounds, index);
}

const croft_mesh* croft_asset_part(const croft_asset* asset, size_t lod, size_t index) {
  const auto* view = static_cast<const croft::capi::AssetView*>(asset);
  return view == nullptr || lod >= view->lods.size() ? nullptr : croft::capi::or_nothing([&] {
    return view->lods[lod].at(index, [&](auto& made) {
      for (const croft::ModelPart& part : (lod == 0 ? view->asset.model : view->asset.lods[lod - 1].model).parts) {
        made.emplace_back(view->asset.name, part, croft::Vec3{});
      }
    });
  });
}
