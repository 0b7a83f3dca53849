#include "croft/output/picture/ground_cover.hpp"

#include <algorithm>
#include <array>

#include "croft/output/mottle.hpp"
#include "croft/output/terrain_vertices.hpp"

namespace croft {
namespace {

/// Laid on from three sides and blended by the normal, so that no slope stretches it much.
Color texture_at(const Swatch& swatch, Vec3 place, Vec3 normal, Metres footprint) {
  const Vec3 squared = normal * normal;
  const Vec3 fourth = squared * squared;
  const std::array shares{fourth.x * fourth.x, fourth.y * fourth.y, fourth.z * fourth.z};
  const double slight = 0.03 * (shares[0] + shares[1] + shares[2]);
  const double per_metre = 1 / swatch.source.tile;
  Color sum;
  double all = 0;
  for (std::size_t side = 0; side < shares.size(); ++side) {
    if (const double share = shares[side] - slight; share > 0) {
      const Vec2 uv = projected(place, static_cast<Projection>(side)) * per_metre;
      sum = sum + swatch.map->color_at(uv, footprint * per_metre) * share;
      all += share;
    }
  }
  return swatch.tint * sum * (1 / all);
}

/// Where two materials mix, each takes over where its own view of the grain is high, so they meet in ragged patches.
double claim_of(double weight, std::size_t place_in_list, Vec3 grain) {
  constexpr std::array<Vec2, 5> kViews{{{1, 0}, {-0.81, 0.59}, {0.31, -0.95}, {0.31, 0.95}, {-0.81, -0.59}}};
  const double luck = std::max(0.1, 1 + 0.6 * dot(grain.plan(), kViews[place_in_list % kViews.size()]));
  const double squared = luck * luck;
  const double fourth = squared * squared;
  return weight * weight * fourth * fourth;
}

/// The facets of a steep slope, which are finer than its samples: three numbers that are level within each of many
/// crooked blocks. Smooth noise would look like stains.
Vec3 crags_at(Vec3 place, Vec3 crookedness, Metres footprint) {
  const auto whole = [](double part) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::floor(part)));
  };
  Vec3 sum;
  for (const Metres size : {19.0, 8.0, 3.3, 1.3, 0.5}) {
    if (size < footprint) {
      break;
    }
    place = {0.6 * place.x + 0.8 * place.y, 0.6 * place.y - 0.8 * place.x, place.z};
    // Each size is cut along the edges of the larger ones.
    const Vec3 block = Vec3{place.x + 0.3 * place.z, place.y, 0.6 * place.z + 0.35 * place.y} * (1 / size) +
                       crookedness * (0.35 + 1.5 / size) + sum;
    const std::uint64_t bits = mix(whole(block.x) * kGoldenStep + whole(block.y) * kMixFirst + mix(whole(block.z)));
    const auto part = [bits](int shift) { return static_cast<int>((bits >> shift) & 0xffff) * 0x1p-16 - 0.5; };
    sum = sum + Vec3{part(0), part(16), part(32)} * (0.5 * eased(footprint, 4 * footprint, size));
  }
  return sum;
}

}  // namespace

GroundCover::GroundCover(const Region& region, const TerrainPatch& patch)
    : vertices_(terrain_vertices(region, patch.vertices.spacing)) {
  for (const auto& entry : patch.weights) {
    materials_.push_back(entry.first);
  }
  weights_.resize(vertices_.size() * materials_.size());
}

void GroundCover::add(const TerrainPatch& patch) {
  const Window shown = overlap(patch.vertices, vertices_);
  for (std::int64_t j = shown.south; j < shown.north; ++j) {
    for (std::int64_t i = shown.west; i < shown.east; ++i) {
      const std::size_t vertex = index_of(i, j);
      for (std::size_t material = 0; material < materials_.size(); ++material) {
        weights_[vertex * materials_.size() + material] =
            static_cast<std::uint8_t>(std::ceil(patch.weights[material].second.at(i, j) * 255 - 0.25F));
      }
      if (patch.holes && patch.holes->at(i, j) != 0) {
        holes_.resize(vertices_.size());
        holes_[vertex] = true;
      }
    }
  }
}

std::size_t GroundCover::index_of(std::int64_t i, std::int64_t j) const {
  return static_cast<std::size_t>((std::clamp(j, vertices_.south, vertices_.north - 1) - vertices_.south) *
                                      vertices_.width() +
                                  std::clamp(i, vertices_.west, vertices_.east - 1) - vertices_.west);
}

bool GroundCover::is_hole(Vec2 place) const {
  return has_holes() &&
         holes_[index_of(square_index(place.x, vertices_.spacing), square_index(place.y, vertices_.spacing))];
}

void GroundCover::paint(const Palette& palette, Vec3 place, Metres footprint, Surface& surface) const {
  const Metres spacing = vertices_.spacing;
  const Vec3 grain = fine_grain(place, 0.5 * footprint);
  // Weights are read up to half a sample aside, which hides the steps of a mask of 0 and 1.
  const Vec3 wander =
      mottle(Vec3{0.8 * place.x - 0.6 * place.y, 0.8 * place.y + 0.6 * place.x, place.z} * (0.6 / spacing));
  const Vec2 spot = place.plan() * (1 / spacing) + wander.plan();
  const auto i = static_cast<std::int64_t>(std::floor(spot.x));
  const auto j = static_cast<std::int64_t>(std::floor(spot.y));
  const auto [east, north] = spot - Vec2{static_cast<double>(i), static_cast<double>(j)};
  const std::array corners{index_of(i, j), index_of(i + 1, j), index_of(i, j + 1), index_of(i + 1, j + 1)};
  const std::array shares{(1 - east) * (1 - north), east * (1 - north), (1 - east) * north, east * north};

  const double steep = eased(0.1, 0.3, 1 - surface.normal.z);
  const Vec3 crags = steep > 0 ? crags_at(place, wander + grain * 0.3, footprint) * steep : Vec3{};
  const Vec3 patches = mottling(place, footprint);
  const Vec3 pattern = patches + Vec3{0.25 * grain.y, 0.4 * grain.z + 0.45 * crags.z, 0};
  const Vec3 fraying = grain + Vec3{wander.z + crags.y, patches.z + crags.z, 0};
  Color color;
  double all = 0;
  double roughness = 0;
  double relief = 0;
  for (std::size_t material = 0; material < materials_.size(); ++material) {
    double weight = 0;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
      weight += shares[corner] * weights_[corners[corner] * materials_.size() + material];
    }
    if (weight > 0) {
      const Swatch& swatch = palette[materials_[material]];
      const double claim = claim_of(weight, material, fraying);
      const Color plain = swatch.map ? texture_at(swatch, place, surface.normal, footprint) : swatch.tint;
      color = color + plain * swatch.mottled(pattern) * claim;
      roughness += swatch.source.material.roughness * claim;
      relief += swatch.source.mottle * swatch.source.material.roughness * claim;
      all += claim;
    }
  }
  if (all > 0) {
    surface.color = color * (1 / all);
    surface.gloss = gloss_of(roughness / all);
    const Vec3 tilt = Vec3{grain.x, grain.y, 0} * 0.3 + crags * 1.3;
    surface.normal = normalized(surface.normal + tilt * (relief / all));
  }
}

}  // namespace croft
