#include "croft/output/costs.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "croft/algorithms/mesh/simplifying.hpp"
#include "croft/data/mesh.hpp"
#include "croft/output/plan_map.hpp"

namespace croft {
namespace {

// A square is tried at this many places a side, to see how much of it is at each distance from a viewer.
constexpr int kTrialsAcross = 32;

constexpr std::size_t at(Cost cost) { return static_cast<std::size_t>(cost); }

// What one node gives of one asset; or, with no asset, its terrain or meshes.
struct Kind {
  std::string node;
  const Asset* asset = nullptr;
  Metres cell_size = 0;

  auto operator<=>(const Kind&) const = default;
};

using Tally = std::map<Kind, std::map<std::pair<std::int64_t, std::int64_t>, Costs>>;

void add(Costs& to, const Costs& more, const Costs& shares = {1, 1, 1, 1}) {
  for (std::size_t cost = 0; cost < to.size(); ++cost) {
    to[cost] += more[cost] * shares[cost];
  }
}

Tally tally_of(const Chunk& chunk, const std::map<double, const Asset*>& assets, Metres side) {
  Tally tally;
  const std::pair own(chunk.cell.x, chunk.cell.y);
  for (const TerrainPatch& patch : chunk.terrain) {
    add(tally[{patch.node}][own],
        {2.0 * static_cast<double>((patch.vertices.width() - 1) * (patch.vertices.height() - 1)), 1, 0, 1});
  }
  for (const auto& [node, meshes] : chunk.meshes) {
    for (std::size_t row = 0; row < meshes.size(); ++row) {
      add(tally[{node}][own],
          {static_cast<double>(meshes[row].face_count()), static_cast<double>(meshes[row].materials.size()), 0, 1});
    }
  }
  for (const auto& [node, points] : chunk.instances) {
    const Numbers& codes = points.attributes.find(kAssetAttribute)->parts[0];
    std::map<std::tuple<double, std::int64_t, std::int64_t>, double> counts;
    for (std::size_t row = 0; row < points.size; ++row) {
      ++counts[{codes[row], square_index(points[Field::x][row], side), square_index(points[Field::y][row], side)}];
    }
    std::set<double> batched;
    for (const auto& [key, count] : counts) {
      const auto [code, x, y] = key;
      const Asset& asset = *assets.at(code);
      // A chunk draws each part of an asset once, which goes to the first square that has any.
      const std::size_t batches = batched.insert(code).second ? asset.model.parts.size() : 0;
      add(tally[{node, &asset, chunk.cell.size}][{x, y}],
          {count * static_cast<double>(triangle_count(asset.model)), static_cast<double>(batches), count,
           asset.collider != Collider::none ? count : 0});
    }
  }
  return tally;
}

// The share of each cost of a square that a viewer pays, who is that many squares away.
Costs shares_seen(const Kind& kind, std::int64_t east, std::int64_t north, Metres side, Metres view_distance) {
  const Metres reach = std::min(view_distance, kind.asset != nullptr ? kind.asset->cull_distance : kInfinity);
  std::vector<std::pair<Metres, double>> levels{{0, 1}};
  for (const AssetLod& lod : kind.asset != nullptr ? std::span(kind.asset->lods) : std::span<const AssetLod>()) {
    levels.emplace_back(lod.distance, static_cast<double>(triangle_count(lod.model)) /
                                          static_cast<double>(triangle_count(kind.asset->model)));
  }
  // A batch is drawn if any of its cell is near enough.
  const Metres batch_reach = reach + (kind.cell_size < side ? kind.cell_size / 2 : 0);
  Costs shares{};
  for (int trial = 0; trial < kTrialsAcross * kTrialsAcross; ++trial) {
    const auto offset = [&](std::int64_t squares, int step) {
      return (static_cast<double>(squares) + (step + 0.5) / kTrialsAcross - 0.5) * side;
    };
    const Metres distance = length(Vec2{offset(east, trial % kTrialsAcross), offset(north, trial / kTrialsAcross)});
    const double seen = distance <= reach ? 1 : 0;
    const auto level =
        std::ranges::upper_bound(levels, distance, {}, [](const auto& entry) { return entry.first; }) - 1;
    add(shares, {seen * level->second, distance <= batch_reach ? 1.0 : 0.0, seen, seen});
  }
  std::ranges::for_each(shares, [](double& share) { share /= kTrialsAcross * kTrialsAcross; });
  if (kind.asset == nullptr || kind.cell_size >= side) {
    shares[at(Cost::batches)] = std::ceil(shares[at(Cost::batches)]);
  }
  return shares;
}

using ByNode = std::map<std::string, std::vector<Costs>>;

ByNode spread(const Tally& tally, const Window& squares, std::optional<Metres> view_distance) {
  ByNode by_node;
  for (const auto& [kind, filled] : tally) {
    std::vector<Costs>& costs = by_node.try_emplace(kind.node, squares.size()).first->second;
    const Metres reach = std::min(view_distance.value_or(0),
                                  kind.asset != nullptr ? kind.asset->cull_distance + kind.cell_size : kInfinity);
    const auto around = std::min(static_cast<std::int64_t>(std::ceil(reach / squares.spacing)),
                                 std::max(squares.width(), squares.height()));
    for (std::int64_t north = -around; north <= around; ++north) {
      for (std::int64_t east = -around; east <= around; ++east) {
        const Costs shares =
            view_distance ? shares_seen(kind, east, north, squares.spacing, *view_distance) : Costs{1, 1, 1, 1};
        for (const auto& [square, own] : filled) {
          const std::int64_t x = square.first - east - squares.west;
          const std::int64_t y = square.second - north - squares.south;
          if (x >= 0 && y >= 0 && x < squares.width() && y < squares.height()) {
            add(costs[y * squares.width() + x], own, shares);
          }
        }
      }
    }
  }
  return by_node;
}

CostMap map_of(const ByNode& by_node, const Window& squares, CostMap map) {
  map.values.resize(squares.size());
  for (const auto& [node, costs] : by_node) {
    std::ranges::transform(map.values, costs, map.values.begin(),
                           [&](double sum, const Costs& own) { return sum + std::round(own[at(map.cost)]); });
  }
  const auto worst = std::ranges::max_element(map.values) - map.values.begin();
  map.worst = {squares.spacing, squares.west + worst % squares.width(), squares.south + worst / squares.width()};
  map.worst_value = map.values[worst];
  for (const auto& [node, costs] : by_node) {
    if (const double own = std::round(costs[worst][at(map.cost)]); own > map.blamed_value) {
      map.blamed = node;
      map.blamed_value = own;
    }
  }
  return map;
}

}  // namespace

std::size_t CostMap::squares_over() const {
  return std::ranges::count_if(values, [&](double value) { return limit && value > limit->most; });
}

CostReport measure_costs(World& world, BuildRequest request, const Budget& budget) {
  world.products();
  std::map<double, const Asset*> assets;
  for (const Asset& asset : world.settings().assets) {
    assets[text_code(asset.name)] = &asset;
  }
  Tally all;
  request.take = [&](const Chunk& chunk) -> InOrder {
    return [&all, tally = tally_of(chunk, assets, request.cell_size)] {
      for (const auto& [kind, filled] : tally) {
        std::ranges::for_each(filled,
                              [&, &to = all[kind]](const auto& square) { add(to[square.first], square.second); });
      }
    };
  };
  world.build(request);
  CostReport report{Window::squares(request.region, request.cell_size)};
  for (const bool in_view : {false, true}) {
    const ByNode by_node = spread(all, report.squares, in_view ? std::optional(budget.view_distance) : std::nullopt);
    for (std::size_t cost = 0; cost < kCostNames.size(); ++cost) {
      report.maps.push_back(
          map_of(by_node, report.squares,
                 {static_cast<Cost>(cost), in_view, (in_view ? budget.in_view : budget.per_cell)[cost]}));
    }
  }
  return report;
}

Image cost_picture(const CostReport& report) {
  const auto width = static_cast<double>(report.squares.width());
  const auto height = static_cast<double>(report.squares.height());
  const double gap = std::max(width, height) / 24;
  PlanMap picture({-gap, -gap, 4 * (width + gap), 2 * (height + gap)}, {255, 255, 255});
  for (const CostMap& map : report.maps) {
    const Vec2 corner{static_cast<double>(map.cost) * (width + gap), map.in_view ? 0 : height + gap};
    const double full = map.limit ? map.limit->most : map.worst_value;
    for (std::size_t index = 0; index < map.values.size(); ++index) {
      const std::size_t row = index / report.squares.width(), column = index % report.squares.width();
      const Vec2 low = corner + Vec2{static_cast<double>(column), static_cast<double>(row)};
      const auto depth = static_cast<std::uint8_t>(20 + 235 * std::min(map.values[index] / std::max(full, 1.0), 1.0));
      picture.fill({low.x, low.y, low.x + 1, low.y + 1},
                   map.values[index] > full ? Pixel{214, 48, 40} : Pixel{24, 82, 140, depth});
    }
  }
  return picture.image();
}

}  // namespace croft
