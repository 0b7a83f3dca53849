#include "croft/output/cells/proxy.hpp"

#include <algorithm>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/algorithms/mesh/simplifying.hpp"
#include "croft/algorithms/raster/terrain_lod.hpp"
#include "croft/formats/texture_image.hpp"
#include "croft/output/cells/stand_in.hpp"
#include "croft/output/ground_color.hpp"

namespace croft {
namespace {

constexpr std::size_t kProxyTriangles = 8'000;
constexpr double kMostWidening = 1.6;
constexpr std::int64_t kProxySquares = 16;
// From where a proxy is seen, anything smaller than this share of its cell is under a pixel or two.
constexpr double kLeastSeen = 1.0 / 256;

using Rgba = std::array<float, 4>;

Rgba mean_color(const Material& material) {
  std::array<double, 4> sums{1, 1, 1, 1};
  if (const std::optional<Image> image =
          material.color_map.texture ? decode_texture(material.color_map.texture->bytes) : std::nullopt) {
    sums = {0, 0, 0, 1e-9};
    for (const Pixel pixel : image->pixels) {
      // Squaring is near enough to sRGB's curve.
      const double weight = pixel.alpha / (255.0 * 255.0);
      sums = {sums[0] + weight * pixel.red * pixel.red, sums[1] + weight * pixel.green * pixel.green,
              sums[2] + weight * pixel.blue * pixel.blue, sums[3] + pixel.alpha};
    }
  }
  const auto channel = [&](std::size_t index) {
    return static_cast<float>(material.color[index] * sums[index] / sums[3]);
  };
  return {channel(0), channel(1), channel(2), 1};
}

// With only positions, and colours in place of its material.
ModelPart painted(const Model& model) {
  ModelPart all;
  for (const ModelPart& part : model.parts) {
    ModelPart bare{.positions = part.positions,
                   .colors = std::vector(part.positions.size(), mean_color(part.material)),
                   .indices = part.indices};
    for (std::size_t vertex = 0; vertex < part.colors.size(); ++vertex) {
      std::transform(part.colors[vertex].begin(), part.colors[vertex].end(), bare.colors[vertex].begin(),
                     bare.colors[vertex].begin(), std::multiplies<>());
    }
    append(all, bare);
  }
  return all;
}

}  // namespace

ProxyMaker::ProxyMaker(const Catalog& catalog) {
  for (const Asset& asset : catalog.assets) {
    if (!asset.model.parts.empty()) {
      stand_ins_[text_code(asset.name)] = {stand_in_for(painted(asset.model)),
                                           length(asset.bounds.max - asset.bounds.min)};
    }
  }
  for (const TerrainMaterial& material : catalog.materials) {
    ground_colors_.push_back(mean_color(material.material));
  }
}

void ProxyMaker::add_terrain(const TerrainPatch& patch, Vec3 origin, ModelPart& all) const {
  const Window& window = patch.vertices;
  int level = 0;
  while (level + 1 < terrain_lod_count(window) && (window.width() - 1) >> level > kProxySquares) {
    ++level;
  }
  std::vector<std::uint32_t> places(window.size(), 0);
  for (const std::uint32_t vertex :
       terrain_lod(patch.heights, patch.holes ? &*patch.holes : nullptr, window, level).indices) {
    if (places[vertex] == 0) {
      const std::int64_t i = window.west + vertex % window.width();
      const std::int64_t j = window.south + vertex / window.width();
      const Raster& heights = patch.heights;
      const Vec3 position{window.place(i), window.place(j), heights.at(i, j)};
      const Vec3 normal{heights.at(i - 1, j) - heights.at(i + 1, j), heights.at(i, j - 1) - heights.at(i, j + 1),
                        2 * window.spacing};
      const auto [red, green, blue] =
          patch.weights.empty() ? ground_color(position, normal * (1 / length(normal))) : std::array<float, 3>();
      Rgba& color = all.colors.emplace_back(Rgba{red, green, blue, 1});
      for (const auto& [material, weights] : patch.weights) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
          color[channel] += ground_colors_.at(material)[channel] * weights.at(i, j);
        }
      }
      all.positions.push_back(to_float3(position - origin));
      places[vertex] = static_cast<std::uint32_t>(all.positions.size());
    }
    all.indices.push_back(places[vertex] - 1);
  }
}

ModelPart ProxyMaker::instances_of(const Chunk& chunk, Vec3 origin) const {
  struct Seen {
    Metres size;
    const ModelPart* shape;
    Affine map;
  };
  std::vector<Seen> seen;
  for (const auto& [node, points] : chunk.instances) {
    const Numbers& assets = points.attributes.find(kAssetAttribute)->parts[0];
    for (std::size_t row = 0; row < points.size; ++row) {
      const auto found = stand_ins_.find(assets[row]);
      const Vec3 scale = points.scale(row);
      const Metres size = found != stand_ins_.end()
                              ? found->second.size * std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)})
                              : 0;
      if (size > chunk.cell.size * kLeastSeen) {
        seen.push_back(
            {size, &found->second.shape, Affine::from(points.position(row) - origin, points.rotation(row), scale)});
      }
    }
  }
  std::ranges::stable_sort(seen, std::greater<>(), &Seen::size);
  std::size_t kept = 0;
  for (std::size_t corners = 0; kept < seen.size() && corners < 3 * kProxyTriangles / chunk.parts; ++kept) {
    corners += seen[kept].shape->indices.size();
  }
  // Those like the ones that are left out are widened, so that a wood still covers its ground.
  const Metres small = kept < seen.size() ? 2 * seen[kept].size : 0;
  const auto alike = std::ranges::count_if(seen, [&](const Seen& one) { return one.size > small / 3; });
  const double wider = std::min(std::sqrt(static_cast<double>(alike) / static_cast<double>(kept)), kMostWidening);
  ModelPart all;
  for (const Seen& one : std::span(seen).first(kept)) {
    const double width = one.size < small ? wider : 1;
    append(all, transformed(*one.shape, one.map * Affine::from({}, {}, {width, width, 1})));
  }
  return all;
}

Proxy ProxyMaker::make(const Chunk& chunk) const {
  const Vec3 origin = chunk.origin();
  ModelPart meshes;
  for (const MeshBatch& batch : chunk.meshes) {
    for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
      append(meshes, painted(model_of(batch.meshes[row], origin)));
    }
  }
  ModelPart all = instances_of(chunk, origin);
  append(all, simplified(meshes, kProxyTriangles / 2));
  for (const TerrainPatch& patch : chunk.terrain) {
    add_terrain(patch, origin, all);
  }
  Proxy proxy{std::move(all.positions), std::vector<std::array<std::uint8_t, 4>>(all.colors.size()),
              std::move(all.indices)};
  for (std::size_t vertex = 0; vertex < all.colors.size(); ++vertex) {
    std::ranges::transform(all.colors[vertex], proxy.colors[vertex].begin(), [](float part) {
      return static_cast<std::uint8_t>(std::round(std::clamp(part, 0.0F, 1.0F) * 255));
    });
  }
  return proxy;
}

}  // namespace croft
