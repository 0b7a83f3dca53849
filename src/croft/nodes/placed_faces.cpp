#include "croft/nodes/placed_faces.hpp"

#include <fmt/core.h>

#include <mutex>
#include <set>

#include "croft/algorithms/mesh/colliders.hpp"
#include "croft/core/spelling.hpp"
#include "croft/nodes/indexed_meshes.hpp"
#include "croft/nodes/mesh_settings.hpp"

namespace croft::nodes {

// Indexed at its first use, since points may name any of the world's assets and most name few.
struct PlacedFaces::Shape {
  Asset asset;
  std::once_flag once;
  std::optional<MeshIndex> index;
};

PlacedFaces::PlacedFaces(Setup& setup, const Pin& input, const Layout& layout, Of of, Metres reach)
    : input_(&input), place_(setup.place(input)) {
  if (layout.kind == DataKind::meshes) {
    const std::shared_ptr<const IndexedMeshes> indexed = IndexedMeshes::on(setup, input);
    meshes_ = {indexed, &indexed->index()};
    setup.depends_on(input,
                     [=](const Region& places) { return indexed->hash_within(places.grown(reach + kRoundingSlack)); });
    return;
  }
  const auto names = layout.attributes.find(kAssetAttribute);
  if (!layout.extent.empty() && (names == layout.attributes.end() || names->second != ValueType::text)) {
    setup.fail(input, fmt::format("the points of {} name no asset, so they have no faces; wire the `spawn` that "
                                  "places them",
                                  in_quotes(input.name)));
  }
  Metres radius = 0;
  for (const Asset& asset : setup.assets()) {
    const auto shape = shapes_[text_code(asset.name)] = std::make_shared<Shape>();
    shape->asset = asset;
    shape->asset.collider = of == Of::models ? Collider::mesh : asset.collider;
    radius = std::max(radius, collider_radius(shape->asset));
  }
  setup.reach(input, radius * layout.spill.scale + reach);
}

void PlacedFaces::check_tags(const Setup& setup, const Pin& pin, const Texts& tags) const {
  std::set<std::string> known;
  for (std::size_t row = 0; meshes_ && row < meshes_->meshes().size(); ++row) {
    std::ranges::for_each(meshes_->meshes()[row].materials, [&](const Material& one) { known.insert(one.surface); });
  }
  for (const auto& [code, shape] : shapes_) {
    std::ranges::for_each(shape->asset.model.parts, [&](const ModelPart& one) { known.insert(one.material.surface); });
  }
  const bool has_faces = !known.empty();
  known.erase("");
  for (const std::string& tag : tags) {
    if (has_faces && !tag.empty() && !known.contains(tag)) {
      setup.warn(pin, fmt::format("no face has the surface tag {}; {}", in_quotes(tag),
                                  known.empty() ? R"(give an asset or a mesh node a "surface_tag")"
                                                : suggest(tag, {known.begin(), known.end()})));
    }
  }
}

std::vector<PlacedMeshes> PlacedFaces::in(const Run& run) const {
  if (meshes_) {
    return {{meshes_.get()}};
  }
  const Points& points = *run.find<Points>(*input_);
  const Values* names = points.attributes.find(kAssetAttribute);
  std::vector<PlacedMeshes> placed;
  for (std::size_t row = 0; names != nullptr && row < points.size; ++row) {
    if (const auto found = shapes_.find(names->parts[0][row]); found != shapes_.end()) {
      Shape& shape = *found->second;
      std::call_once(shape.once, [&] { shape.index.emplace(lone_mesh(collider_mesh(shape.asset), 0)); });
      placed.push_back({&shape.index.value(), pose_of(points, row), points.ids[row]});
    } else if (names->parts[0][row] != 0) {
      throw Error(place_, fmt::format("there is no asset {}; declare it under [assets]", in_quotes(names->text(row))));
    }
  }
  return placed;
}

}  // namespace croft::nodes
