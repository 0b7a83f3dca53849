#include "croft/server/view/things.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/algorithms/mesh/model_edits.hpp"

namespace croft::server {
namespace {

// From this many times its size, a thing is about a pixel across.
constexpr double kSizesAwaySeen = 900;

template <std::size_t Parts>
std::vector<std::array<float, Parts>> floats_of(const Points& points, Field first, std::span<const std::uint32_t> rows,
                                                std::array<double, Parts> origin = {}) {
  std::vector<std::array<float, Parts>> values(rows.size());
  for (std::size_t part = 0; part < Parts; ++part) {
    const Numbers& column = points[first + part];
    for (std::size_t index = 0; index < rows.size(); ++index) {
      values[index][part] = static_cast<float>(column[rows[index]] - origin[part]);
    }
  }
  return values;
}

Json instances_json(const Points& points, std::span<const std::uint32_t> rows, Vec3 origin, Arrays& arrays) {
  std::vector<std::uint64_t> ids(rows.size());
  std::ranges::transform(rows, ids.begin(), [&](std::uint32_t row) { return points.ids[row]; });
  return {{"ids", arrays.add(ids)},
          {"positions", arrays.add(floats_of<3>(points, Field::x, rows, {origin.x, origin.y, origin.z}))},
          {"rotations", arrays.add(floats_of<4>(points, Field::qx, rows))},
          {"scales", arrays.add(floats_of<3>(points, Field::sx, rows))}};
}

}  // namespace

Things::Things(std::span<const Chunk> chunks, Metres range, const Looks& looks) : chunks_(chunks), looks_(looks) {
  for (const Chunk& chunk : chunks) {
    for (const InstanceBatch& batch : chunk.instances) {
      const Numbers& codes = batch.points.attributes.find(kAssetAttribute)->parts[0];
      std::map<double, Group> by_code;
      for (std::uint32_t row = 0; row < batch.points.size; ++row) {
        Group& group = by_code[codes[row]];
        if (group.asset == nullptr) {
          group = {&batch, &looks.assets.at(codes[row])};
        }
        const Vec3 scale = batch.points.scale(row);
        const Metres size = group.asset->size * std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
        if (range <= size * kSizesAwaySeen && range <= group.asset->cull_distance) {
          group.rows.push_back(row);
        }
      }
      std::ranges::for_each(by_code, [&](auto& entry) { groups_.push_back(std::move(entry.second)); });
    }
  }
  std::ranges::stable_sort(groups_, std::greater<>(), [](const Group& group) { return group.asset->size; });
}

std::uint64_t Things::count() const {
  std::uint64_t sum = 0;
  std::ranges::for_each(groups_, [&](const Group& group) { sum += group.rows.size(); });
  return sum;
}

Json Things::json(std::uint64_t most, Arrays& arrays) const {
  Json json = Json::array();
  for (const Group& group : groups_) {
    // They are in order of id, so the first are an even sample.
    if (const auto rows = std::span(group.rows).first(std::min<std::size_t>(most, group.rows.size())); !rows.empty()) {
      most -= rows.size();
      json.emplace_back(Json{{"node", group.batch->node}, {"asset", group.asset->name}})
          .update(instances_json(group.batch->points, rows, chunks_[0].origin(), arrays));
    }
  }
  return json;
}

Json Things::proxy_json(Arrays& arrays, Images& images) const {
  ModelPart all;
  for (const Chunk& chunk : chunks_) {
    Proxy proxy = looks_.proxies.make({.cell = chunk.cell, .parts = chunk.parts, .instances = chunk.instances});
    ModelPart part{.positions = std::move(proxy.positions), .indices = std::move(proxy.indices)};
    for (const auto& [red, green, blue, alpha] : proxy.colors) {
      part.colors.push_back({red / 255.0F, green / 255.0F, blue / 255.0F, 1});
    }
    append(all, part);
  }
  all.material = {.name = "proxy", .double_sided = true};
  return all.indices.empty() ? Json() : shapes_json({{all}}, arrays, images)[0];
}

}  // namespace croft::server
