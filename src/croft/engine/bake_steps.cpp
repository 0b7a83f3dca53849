#include "croft/engine/bake_steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "croft/algorithms/raster/block_hashes.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "croft/data/mesh.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/engine/asset_looks.hpp"
#include "croft/engine/digest.hpp"
#include "croft/engine/override_steps.hpp"
#include "croft/engine/tile.hpp"
#include "croft/engine/whole_result.hpp"
#include "croft/graph/run.hpp"
#include "croft/graph/stored_points.hpp"

namespace croft {
namespace {

constexpr Input<Raster> kBakedGround{"ground", ""};
// Until instances are put on the ground, this attribute holds how high it was. No user's can have the name.
constexpr std::string_view kGroundThen = "z";

std::uint64_t region_hash(const Region& region) {
  return combine_number(combine_number(combine_number(combine_number(1, region.west), region.south), region.east),
                        region.north);
}

bool comes_near(const Region& places, const Region& region) {
  return !overlap(places.grown(kRoundingSlack), region).empty();
}

// Each takes its asset's bounds, and the properties for which the sheet has no column.
Points ready_to_stand(const Bake& bake, const WorldSettings& world, double ground_code, Layout& layout) {
  Points points = std::get<Points>(bake.data);
  const AssetLooks looks(world.assets);
  std::vector<Vec3> lows(points.size);
  std::vector<Vec3> highs(points.size);
  std::vector<double> codes(points.size);
  std::vector<double> grounds(points.size);
  std::map<const AssetLook*, std::uint32_t> used;
  std::vector<Points> properties;
  Rows chosen(points.size);
  for (std::size_t row = 0; row < points.size; ++row) {
    const AssetLook& look =
        looks.find(points.attributes.find(kAssetAttribute)->text(row), {bake.sheet, bake.lines[row]});
    const auto [entry, is_new] = used.try_emplace(&look, used.size());
    if (is_new) {
      Attributes& own = properties.emplace_back(Points{.size = 1, .attributes = look.properties}).attributes;
      std::ranges::for_each(points.attributes, [&](const Attribute& column) { own.erase(column.name); });
      layout.include({.attributes = types_of(own), .extent = kNowhere});
    }
    chosen[row] = entry->second;
    const Box& bounds = look.bounds;
    lows[row] = bounds.min;
    highs[row] = bounds.max;
    codes[row] = bake.ground[row] ? ground_code : 0;
    grounds[row] = bake.ground[row].value_or(0);
    const Vec3 scale = points.scale(row);
    const Vec2 at = points.position(row).plan();
    layout.spill.radius = std::max(layout.spill.radius, radius_of(bounds));
    layout.spill.scale = std::max({layout.spill.scale, std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
    layout.extent = hull(layout.extent, Region{at.x, at.y, at.x, at.y}.grown(0.001));
  }
  set_vectors(points, Field::min_x, lows);
  set_vectors(points, Field::max_x, highs);
  points[Field::surface] = column_of(codes);
  for (const auto& [name, values] : concatenate(properties).subset(chosen).attributes) {
    points.attributes.set(name, values);
  }
  layout.include({.attributes = types_of(points.attributes), .extent = kNowhere});
  points.attributes.set(kGroundThen, {ValueType::number, {column_of(grounds)}});
  layout.density = static_cast<double>(points.size) / std::max(layout.extent.area(), 1e4);
  return points;
}

Slot add_baked_instances(Plan& plan, Slot spawned, const Bake& bake, const WorldSettings& world) {
  const Step& spawn = plan.steps[spawned.step];
  Step step{.node = spawn.node, .where = spawn.where};
  const auto ground = usual_ground(plan, spawned);
  if (ground) {
    step.inputs.push_back({.pin = &kBakedGround, .from = ground->second});
  }
  Layout& layout = step.outputs.emplace_back(plan.layout(spawned));
  layout.extent = kNowhere;
  layout.spill.drift = {};
  const Points all = ready_to_stand(bake, world, ground ? ground->first : 0, layout);
  const auto stored = std::make_shared<const StoredPoints>(concatenate(std::array{no_points(layout), all}));
  step.signature.add_text("baked instances");
  step.content = [stored](const Region& places) {
    Digest digest;
    digest.add_exactly(stored->anchored_in(places.grown(kRoundingSlack)));
    return digest.low ^ digest.high;
  };
  step.evaluate = [stored](Run& run) {
    Points points = stored->anchored_in(run.region());
    if (const auto* heights = run.find<Raster>(kBakedGround); heights != nullptr && points.size > 0) {
      const Numbers& then = points.attributes.find(kGroundThen)->parts[0];
      Buffer<double> z = sample(*heights, points);
      for (std::size_t row = 0; row < points.size; ++row) {
        const Metres rise = points[Field::surface][row] != 0 ? z[row] - then[row] : 0;
        z[row] = points[Field::z][row] + rise + 0.0;
      }
      points[Field::z] = std::move(z);
    }
    points.attributes.erase(kGroundThen);
    run.set(0, std::move(points));
  };
  return plan.add(std::move(step));
}

// One that the rules have since moved out of the region is dropped too, or it would be there twice.
void patch_instances(const Bake& bake, Step& patch) {
  const auto& baked = std::get<Points>(bake.data);
  const auto ids = std::make_shared<std::vector<std::uint64_t>>();
  std::uint64_t hash = region_hash(bake.region);
  for (std::size_t row = 0; row < baked.size; ++row) {
    hash += mix(ids->emplace_back(baked.ids[row]));
  }
  std::ranges::sort(*ids);
  const Region nearby = bake.region.grown(kPinLeash);
  patch.content = [=](const Region& places) { return comes_near(places, nearby) ? hash | 1 : 0; };
  patch.evaluate = [=, region = bake.region](Run& run) {
    const auto& made = std::get<Points>(run.inputs()[0]);
    std::vector<Points> parts{made.subset(rows_where(made.size, [&](std::size_t row) {
      const Vec2 at = made.position(row).plan();
      return !region.contains(at.x, at.y) &&
             !(nearby.contains(at.x, at.y) && std::ranges::binary_search(*ids, made.ids[row]));
    }))};
    if (run.inputs().size() > 1) {
      parts.push_back(std::get<Points>(run.inputs()[1]));
    }
    run.set(0, concatenate(parts));
  };
}

void patch_raster(const Bake& bake, Step& patch) {
  const auto& baked = std::get<Raster>(bake.data);
  const Window all = baked.window();
  const auto blocks = std::make_shared<const BlockHashes>(all, baked.row(all.south).data(), baked.stride());
  const Region region = bake.region;
  patch.content = [=, hash = combine_number(region_hash(region), bake.falloff)](const Region& places) {
    return comes_near(places, region) ? combine(hash, blocks->within(Window::around(places, all.spacing))) | 1 : 0;
  };
  patch.evaluate = [=, falloff = bake.falloff](Run& run) {
    Raster result(run.window());
    result.paste(std::get<Raster>(run.inputs()[0]));
    const Window inside = overlap(run.window(), Window::within(region, run.window().spacing));
    const Raster stored = inside.empty() ? Raster() : sample_on(baked, inside);
    for (std::int64_t j = inside.south; !inside.empty() && j < inside.north; ++j) {
      for (std::int64_t i = inside.west; i < inside.east; ++i) {
        const Metres depth = std::min({inside.place(i) - region.west, region.east - inside.place(i),
                                       inside.place(j) - region.south, region.north - inside.place(j)});
        float& value = result.row(j)[i - run.window().west];
        const double share = depth < falloff ? depth / falloff : 1;
        value = share < 1
                    ? static_cast<float>(value + (stored.at(i, j) - value) * share * share * (3 - 2 * share)) + 0.0F
                    : stored.at(i, j);
      }
    }
    run.set(0, std::move(result));
  };
}

// Curves are baked all together. A mesh is in the region that holds its middle.
void patch_shapes(const Bake& bake, bool takes_it, Step& patch) {
  const Data baked = takes_it ? bake.data : subset(bake.data, {});
  Layout own{.kind = patch.kind()};
  own.describe(baked);
  patch.outputs[0].include(own);
  const Points rows = rows_of(bake.data);
  std::set<std::uint64_t> ids;
  for (std::size_t row = 0; row < rows.size; ++row) {
    ids.insert(rows.ids[row]);
  }
  patch.signature.add(region_hash(bake.region)).add(WholeResult({bake.data}).hash(0)).add(takes_it ? 1 : 0);
  patch.content = [](const Region& /*places*/) { return std::uint64_t{1}; };
  patch.evaluate = [=, region = bake.region](Run& run) {
    const auto* made = std::get_if<Meshes>(run.inputs().data());
    if (made == nullptr) {
      run.set(0, baked);
      return;
    }
    const Data kept = made->subset(rows_where(made->size(), [&](std::size_t row) {
      const Vec2 home = home_of((*made)[row]);
      return !region.contains(home.x, home.y) && !ids.contains(made->rows.ids[row]);
    }));
    run.set(0, concatenate(DataKind::meshes, std::array{kept, baked}));
  };
}

}  // namespace

Slot add_bake_steps(Plan& plan, Slot made, const Bake& bake, const WorldSettings& world, bool takes_it) {
  const DataKind kind = plan.layout(made).kind;
  if (const auto held = static_cast<DataKind>(bake.data.index()); held != kind) {
    throw Error(bake.where, fmt::format("its bake holds {}, and it now gives {}; delete this file, or bake it anew",
                                        kind_name(held), kind_name(kind)));
  }
  Step patch{.inputs = {{.from = made, .main = true}}, .outputs = {plan.layout(made)}};
  patch.signature.add_text("bake");
  if (kind == DataKind::points) {
    if (takes_it) {
      patch.inputs.push_back({.from = add_baked_instances(plan, made, bake, world), .main = true});
      patch.outputs[0].include(plan.layout(patch.inputs[1].from));
    }
    patch_instances(bake, patch);
  } else if (kind == DataKind::raster) {
    patch_raster(bake, patch);
  } else {
    patch_shapes(bake, takes_it, patch);
  }
  return plan.add_patch(std::move(patch));
}

}  // namespace croft
