#include "croft/output/cells/difference.hpp"

#include <algorithm>

#include "croft/algorithms/points/poses.hpp"
#include "croft/output/plan_map.hpp"

namespace croft {
namespace {

constexpr Pixel kPaper{246, 245, 241};
constexpr Pixel kCellLine{0, 0, 0, 18};
constexpr Pixel kAddedColor{32, 158, 72};
constexpr Pixel kRemovedColor{214, 48, 40};
constexpr Pixel kMovedColor{232, 160, 16};
constexpr Pixel kAlteredColor{138, 84, 200};
constexpr Pixel kTerrainColor{96, 156, 228, 110};

struct Instance {
  std::uint64_t id = 0;
  Vec3 position;
  /// Of all else about it.
  std::uint64_t rest = 0;
  std::string asset;
  CellName cell;
};

std::vector<Instance> instances_of(const Cell& cell) {
  std::vector<Instance> all;
  for (const Chunk& chunk : cell.chunks) {
    for (const auto& [node, points] : chunk.instances) {
      const Values& assets = *points.attributes.find(kAssetAttribute);
      for (std::size_t row = 0; row < points.size; ++row) {
        std::uint64_t rest = content_hash(points.attributes, row);
        for (Field field = Field::qx; field <= Field::sz; field = field + 1) {
          rest = combine_number(rest, points[field][row]);
        }
        all.push_back({points.ids[row], points.position(row), rest, assets.text(row), cell.name});
      }
    }
  }
  std::ranges::sort(all, {}, &Instance::id);
  return all;
}

Digest meshes_of(const Cell& cell) {
  Digest digest;
  for (const Chunk& chunk : cell.chunks) {
    for (const std::vector<MeshBatch>* batches : {&chunk.meshes, &chunk.volumes}) {
      std::ranges::for_each(*batches, [&](const MeshBatch& batch) { digest.add_all(batch.meshes); });
    }
  }
  return digest;
}

Digest curves_of(const Cell& cell) {
  Digest digest;
  for (const Chunk& chunk : cell.chunks) {
    std::ranges::for_each(chunk.curves, [&](const CurveBatch& batch) { digest.add_all(batch.curves); });
  }
  return digest;
}

// For each sample, a hash of its height, weights and hole.
std::map<std::pair<Metres, Metres>, std::uint64_t> terrain_of(const Cell& cell) {
  std::map<std::pair<Metres, Metres>, std::uint64_t> samples;
  for (const Chunk& chunk : cell.chunks) {
    for (const TerrainPatch& patch : chunk.terrain) {
      const Window& window = patch.vertices;
      for (std::int64_t j = window.south; j < window.north; ++j) {
        for (std::int64_t i = window.west; i < window.east; ++i) {
          std::uint64_t hash =
              combine_number(patch.holes && patch.holes->at(i, j) != 0 ? 1 : 0, patch.heights.at(i, j));
          for (const auto& [material, weights] : patch.weights) {
            hash += weights.at(i, j) != 0 ? combine_number(material, weights.at(i, j)) : 0;
          }
          samples.emplace_hint(samples.end(), std::pair(window.place(j), window.place(i)), hash);
        }
      }
    }
  }
  return samples;
}

// What lies in a cell of another grid than the build's own.
Cell cut_from(const StoredBuild& build, const CellName& name) {
  Cell cell{name};
  build.replay({.region = name.region(), .take = [&cell](const Chunk& chunk) -> InOrder {
                  return [&cell, chunk] { cell.chunks.push_back(chunk); };
                }});
  return cell;
}

class Comparison {
 public:
  explicit Comparison(const Region& region) : map_(region, kPaper) {}

  void add_shapes(const Cell& before, const Cell& after) {
    const bool meshes = meshes_of(before) != meshes_of(after), curves = curves_of(before) != curves_of(after);
    if (meshes || curves) {
      found_.by_cell[after.name].meshes = meshes;
      found_.by_cell[after.name].curves = curves;
      map_.outline(after.name.region(), kAlteredColor, 2);
    }
    add_terrain(before, after);
  }

  void add_instances(const Cell& before, const Cell& after) {
    const std::vector<Instance> old = instances_of(before);
    auto next_old = old.begin();
    for (const Instance& instance : instances_of(after)) {
      for (; next_old != old.end() && next_old->id < instance.id; ++next_old) {
        left_[next_old->id] = *next_old;
      }
      next_old != old.end() && next_old->id == instance.id ? add_pair(*next_old++, instance)
                                                           : arrived_.push_back(instance);
    }
    std::for_each(next_old, old.end(), [&](const Instance& instance) { left_[instance.id] = instance; });
  }

  PlanMap& map() { return map_; }

  // What left one cell may have arrived in another.
  Difference finish() {
    for (const Instance& instance : arrived_) {
      const auto old = left_.extract(instance.id);
      old ? add_pair(old.mapped(), instance) : count(instance, &Changes::added, kAddedColor);
    }
    for (const auto& old : left_) {
      count(old.second, &Changes::removed, kRemovedColor);
    }
    found_.map = map_.image();
    return std::move(found_);
  }

 private:
  void add_terrain(const Cell& before, const Cell& after) {
    const auto old = terrain_of(before);
    const auto now = terrain_of(after);
    std::vector<std::pair<std::pair<Metres, Metres>, std::uint64_t>> differing;
    std::ranges::set_symmetric_difference(old, now, std::back_inserter(differing));
    const auto spacing_of = [](const Cell& cell) {
      const auto chunk = std::ranges::find_if(cell.chunks, [](const Chunk& one) { return !one.terrain.empty(); });
      return chunk == cell.chunks.end() ? 0 : chunk->terrain[0].vertices.spacing;
    };
    for (const auto& [place, hash] : differing) {
      found_.by_cell[after.name].terrain = true;
      map_.fill(Region{place.second, place.first, place.second, place.first}.grown(
                    std::max(spacing_of(before), spacing_of(after)) / 2),
                kTerrainColor);
    }
  }

  void add_pair(const Instance& before, const Instance& after) {
    if (before.position != after.position) {
      count(after, &Changes::moved, kMovedColor);
    } else if (before.rest != after.rest) {
      count(after, &Changes::altered, kAlteredColor);
    }
  }

  void count(const Instance& instance, std::uint64_t Changes::* way, Pixel color) {
    for (Changes* changes : {&found_.all, &found_.by_asset[instance.asset], &found_.by_cell[instance.cell].instances}) {
      ++(changes->*way);
    }
    map_.dot(instance.position.plan(), color);
  }

  Difference found_;
  PlanMap map_;
  std::map<std::uint64_t, Instance> left_;
  std::vector<Instance> arrived_;
};

}  // namespace

Difference compare_builds(const StoredBuild& before, const StoredBuild& after) {
  const Region region = hull(before.manifest().region, after.manifest().region);
  Comparison comparison(region);
  std::map<CellName, std::pair<Digest, Digest>> digests;
  for (const auto& [name, record] : before.manifest().cells) {
    digests[name].first = record.digest;
  }
  for (const auto& [name, record] : after.manifest().cells) {
    digests[name].second = record.digest;
  }
  for (const auto& cell : digests) {
    if (cell.first.size == after.manifest().cell_size) {
      comparison.map().outline(cell.first.region(), kCellLine);
    }
  }
  Digest all_before;
  Digest all_after;
  for (const auto& cell : digests) {
    all_before += cell.second.first;
    all_after += cell.second.second;
  }
  const bool is_regrouped = before.manifest().cell_size != after.manifest().cell_size;
  for (const auto& [name, both] : digests) {
    // The same content may be grouped in other cells.
    if (both.first != both.second && all_before != all_after) {
      const Cell old = before.cell(name), now = after.cell(name);
      comparison.add_instances(old, now);
      if (!is_regrouped) {
        comparison.add_shapes(old, now);
      }
    }
  }
  const Window grid =
      is_regrouped && all_before != all_after ? Window::squares(region, after.manifest().cell_size) : Window();
  for (CellName name{grid.spacing, grid.west}; name.x < grid.east; ++name.x) {
    for (name.y = grid.south; name.y < grid.north; ++name.y) {
      comparison.add_shapes(cut_from(before, name), cut_from(after, name));
    }
  }
  Difference difference = comparison.finish();
  difference.catalog = before.manifest().catalog != after.manifest().catalog;
  return difference;
}

}  // namespace croft
