#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "croft/data/model.hpp"
#include "croft/engine/chunk.hpp"
#include "croft/output/picture/ground_cover.hpp"
#include "croft/output/picture/placement.hpp"
#include "croft/output/picture/shape.hpp"

namespace croft {

/// Gathers what a picture is to show. It keeps its own copy of all that it is given.
class Scene {
 public:
  /// The shape of every box. The shapes of assets and of meshes follow it.
  static constexpr std::uint32_t kBoxShape = 0;

  /// Throws an Error if the region has no finite area, or if an asset's colour texture is damaged.
  Scene(const Region& region, std::span<const Asset> assets, std::span<const TerrainMaterial> materials = {});

  /// Its terrain and its instances. In the end the patches of each terrain should fill a rectangle.
  void add(const Chunk& chunk);
  /// The faces that touch the region, wherever their meshes belong. Throws an Error if a colour texture is damaged.
  void add_meshes(const Meshes& meshes);
  /// Each point as its turned and scaled bounds, from dark to light by density, tinted by its colour.
  void add_boxes(const Points& points);
  /// A piece of the one raster that is shown as a heat map. It is draped over the terrain, if there is one.
  void add_heat(const Raster& piece);

  const Region& region() const { return region_; }
  /// The middle of the region at height 0. Drawing works relative to it, so that floats serve anywhere in a world.
  Vec3 origin() const { return {region_.center().x, region_.center().y, 0}; }
  std::span<const Shape> shapes() const { return shapes_; }
  std::span<const Placement> placements() const { return placements_; }
  /// The pieces of each terrain, by the name of its node.
  const std::map<std::string, std::vector<Raster>>& terrains() const { return terrains_; }
  /// The materials and holes of the terrains that have any.
  const std::map<std::string, GroundCover>& covers() const { return covers_; }
  const Palette& palette() const { return palette_; }
  std::span<const Raster> heat() const { return heat_; }

 private:
  void add_instances(const Points& points);

  Region region_;
  Palette palette_;
  ColorMaps maps_;
  std::vector<Shape> shapes_;
  std::map<double, std::uint32_t> shape_of_code_;
  std::vector<Placement> placements_;
  std::map<std::string, std::vector<Raster>> terrains_;
  std::map<std::string, GroundCover> covers_;
  std::vector<Raster> heat_;
};

}  // namespace croft
