#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "croft/engine/chunk.hpp"
#include "croft/formats/glb_models.hpp"
#include "croft/output/ground_looks.hpp"

namespace croft {

/// Those triangles of a patch that one glTF material draws, in glTF's axes.
struct GlbTerrainPiece {
  std::size_t look = 0;
  std::vector<std::array<float, 3>> positions, normals;
  std::vector<std::array<std::uint16_t, 4>> colors;
  std::vector<std::array<float, 2>> uvs;
  /// For each four materials, a list of their weights.
  std::vector<std::vector<std::array<std::uint16_t, 4>>> weights;
  /// None if it is the whole patch, in rows from the south-west.
  std::vector<std::uint32_t> indices;
};

struct GlbTerrain {
  std::string node;
  std::uint32_t columns = 0, rows = 0;
  /// Their places among the world's, in the order of the weights.
  std::vector<std::size_t> materials;
  std::vector<GlbTerrainPiece> pieces;  ///< At least one.
};

/// What a piece with no indices stands for.
std::vector<std::uint32_t> whole_patch_indices(std::uint32_t columns, std::uint32_t rows);

/// The chunk's patches that have triangles, relative to its cell's south-west corner.
std::vector<GlbTerrain> to_glb_terrains(const Chunk& chunk, const GroundLooks& looks);

/// Adds patches to a GLB. Whole ones of the same size share their indices.
class GlbTerrains {
 public:
  GlbTerrains(GlbFile& file, GlbModels& models, const GroundLooks& looks)
      : file_(file), models_(models), looks_(looks) {}

  /// Returns the index of its node.
  int add(const GlbTerrain& terrain);

 private:
  std::string primitive_json(const GlbTerrain& terrain, const GlbTerrainPiece& piece);
  std::string materials_json(const GlbTerrain& terrain);
  int whole_indices(std::uint32_t columns, std::uint32_t rows);

  GlbFile& file_;
  GlbModels& models_;
  const GroundLooks& looks_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> whole_indices_;
};

}  // namespace croft
