#include "croft/output/world_scene.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/engine/empty_results.hpp"
#include "croft/output/curve_picture.hpp"
#include "croft/output/size_limits.hpp"
#include "croft/output/terrain_vertices.hpp"

namespace croft {
namespace {

void add_products(World& world, std::span<const Slot> products, Scene& scene) {
  check_picture_fits(world, products, scene.region());
  std::vector<Slot> tiled;
  for (const Slot slot : products) {
    if (const Product product = world.plan().steps[slot.step].type->product;
        product == Product::volumes || product == Product::curves) {
      continue;
    }
    if (world.plan().layout(slot).kind == DataKind::meshes) {
      // Not through the build: a close view of a road must show it, though it belongs to another region.
      scene.add_meshes(world.evaluator().meshes_near(slot, scene.region()));
    } else {
      tiled.push_back(slot);
    }
  }
  BuildRequest request = world.whole();
  request.region = scene.region();
  request.take = [&](const Chunk& chunk) -> InOrder { return [&scene, chunk] { scene.add(chunk); }; };
  build(world.evaluator(), tiled, request);
}

void add_shapes(World& world, const Wire& wire, Scene& scene) {
  std::vector<Curves> curves;
  for (const Item& item : wire.items) {
    const Data& shapes = world.evaluator().value(item.slot);
    if (wire.kind == DataKind::meshes) {
      scene.add_meshes(std::get<Meshes>(shapes));
    } else {
      curves.push_back(std::get<Curves>(shapes));
    }
  }
  if (!curves.empty()) {
    add_curves(curves, scene);
  }
}

}  // namespace

Scene scene_of_world(World& world, const Region& region) {
  const std::vector<Slot> products = world.products();
  Scene scene(region, world.settings().assets, world.settings().materials);
  add_products(world, products, scene);
  return scene;
}

Scene scene_of_node(World& world, const Region& region, std::string_view node) {
  std::vector<Slot> terrain = world.products();
  std::erase_if(terrain, [&](Slot slot) { return world.plan().layout(slot).kind != DataKind::raster; });
  const Wire wire = world.wire(node);
  if (wire.kind == DataKind::table) {
    throw Error(
        fmt::format("{} gives a {}, which has no picture; use `croft inspect`", in_quotes(node), kind_name(wire.kind)));
  }
  Scene scene(region, {}, world.settings().materials);
  std::vector<Slot> shown(wire.items.size());
  std::ranges::transform(wire.items, shown.begin(), &Item::slot);
  check_picture_fits(world, shown, region);
  add_products(world, terrain, scene);
  if (!is_tiled(wire.kind)) {
    add_shapes(world, wire, scene);
    return scene;
  }
  std::size_t count = 0;
  for (const Item& item : wire.items) {
    const Layout& layout = world.plan().layout(item.slot);
    if (wire.kind == DataKind::raster) {
      world.evaluator().scan(item.slot, terrain_vertices(region, layout.spacing).region(),
                             [&](const Data& part) { scene.add_heat(std::get<Raster>(part)); });
      continue;
    }
    world.evaluator().scan(item.slot, region, [&](const Data& part) {
      count += std::get<Points>(part).size;
      scene.add_boxes(std::get<Points>(part));
    });
  }
  if (count == 0 && wire.kind == DataKind::points) {
    std::ranges::for_each(wire.items, [&](const Item& item) { warn_of_no_points(world.evaluator(), item.slot); });
  }
  return scene;
}

}  // namespace croft
