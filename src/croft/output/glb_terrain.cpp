#include "croft/output/glb_terrain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "croft/core/error.hpp"
#include "croft/formats/gltf_axes.hpp"

namespace croft {
namespace {

using Corners = std::array<std::uint32_t, 3>;

// Eight bits of linear colour would band in dark greens.
constexpr float kFullFraction = 65535;

std::uint16_t to_fraction(double part) {
  return static_cast<std::uint16_t>(std::clamp(static_cast<float>(part), 0.0F, 1.0F) * kFullFraction);
}

std::array<std::uint16_t, 4> opaque_fractions(Color color) {
  return {to_fraction(color.x), to_fraction(color.y), to_fraction(color.z), to_fraction(1)};
}

// Cut from south-west to north-east, and facing up.
std::array<Corners, 2> triangles_of_square(std::uint32_t south_west, std::uint32_t columns) {
  const std::uint32_t north_east = south_west + columns + 1;
  return {{{south_west, south_west + 1, north_east}, {south_west, north_east, north_east - 1}}};
}

// A patch's vertices are numbered in rows from the south-west.
class PatchMesher {
 public:
  PatchMesher(const TerrainPatch& patch, Vec3 origin, const GroundLooks& looks)
      : patch_(patch), window_(patch.vertices), origin_(origin), looks_(looks) {
    ensure(patch.heights.window().contains(window_.grown(1)), "a patch has heights around its vertices");
  }

  std::vector<GlbTerrainPiece> pieces() const {
    const auto is_plain = [&](const auto& entry) {
      const std::size_t look = looks_.look_of[entry.first];
      return looks_.looks[look].tile == 0 && look == looks_.look_of[patch_.weights[0].first];
    };
    std::vector<GlbTerrainPiece> pieces;
    if (!has_holes() && std::ranges::all_of(patch_.weights, is_plain)) {
      pieces.push_back(whole());
      return pieces;
    }
    for (std::size_t look = 0; const std::vector<Corners>& triangles : triangles_by_look()) {
      if (!triangles.empty()) {
        pieces.push_back(piece_of(look, triangles));
      }
      ++look;
    }
    return pieces;
  }

 private:
  std::int64_t column_of(std::uint32_t vertex) const { return window_.west + vertex % window_.width(); }
  std::int64_t row_of(std::uint32_t vertex) const { return window_.south + vertex / window_.width(); }
  Vec3 position_at(std::int64_t i, std::int64_t j) const {
    return {window_.place(i), window_.place(j), patch_.heights.at(i, j)};
  }
  Vec3 position_of(std::uint32_t vertex) const { return position_at(column_of(vertex), row_of(vertex)); }

  bool has_holes() const {
    for (std::int64_t j = window_.south; patch_.holes && j < window_.north; ++j) {
      if (std::ranges::count(patch_.holes->row(j), 1.0F) > 0) {
        return true;
      }
    }
    return false;
  }

  GlbTerrainPiece empty_piece(std::size_t look, std::size_t vertices) const {
    GlbTerrainPiece piece{look};
    piece.positions.reserve(vertices);
    piece.normals.reserve(vertices);
    piece.colors.reserve(vertices);
    piece.weights.resize((patch_.weights.size() + 3) / 4);
    return piece;
  }

  GlbTerrainPiece whole() const {
    GlbTerrainPiece piece =
        empty_piece(patch_.weights.empty() ? 0 : looks_.look_of[patch_.weights[0].first], window_.size());
    for (std::int64_t j = window_.south; j < window_.north; ++j) {
      for (std::int64_t i = window_.west; i < window_.east; ++i) {
        add_vertex(i, j, piece);
      }
    }
    return piece;
  }

  // A triangle takes the look of the material that it has most of.
  std::vector<std::vector<Corners>> triangles_by_look() const {
    std::vector<std::vector<Corners>> triangles(looks_.looks.size());
    const auto columns = static_cast<std::uint32_t>(window_.width());
    for (std::uint32_t vertex = 0; vertex + columns < window_.size(); ++vertex) {
      const std::int64_t i = column_of(vertex);
      const std::int64_t j = row_of(vertex);
      if (i + 1 == window_.east || (patch_.holes && patch_.holes->at(i, j) != 0)) {
        continue;
      }
      for (const int half : {0, 1}) {
        std::size_t look = 0;
        float most = 0;
        for (const auto& [material, weights] : patch_.weights) {
          if (const float sum = weights.at(i, j) + weights.at(i + 1, j + 1) + weights.at(i + 1 - half, j + half);
              sum > most) {
            most = sum;
            look = looks_.look_of[material];
          }
        }
        triangles[look].push_back(triangles_of_square(vertex, columns)[half]);
      }
    }
    return triangles;
  }

  // The side that sees the most of the triangle, and so stretches its texture least.
  Projection projection_of(const Corners& corners) const {
    const Vec3 first = position_of(corners[0]);
    const Vec3 area = cross(position_of(corners[1]) - first, position_of(corners[2]) - first);
    if (area.z >= std::max(std::fabs(area.x), std::fabs(area.y))) {
      return Projection::above;
    }
    return std::fabs(area.x) > std::fabs(area.y) ? Projection::east : Projection::north;
  }

  GlbTerrainPiece piece_of(std::size_t look, const std::vector<Corners>& triangles) const {
    constexpr std::uint32_t kNotAdded = ~0U;
    const Metres tile = looks_.looks[look].tile;
    GlbTerrainPiece piece = empty_piece(look, triangles.size() / 2);
    std::vector<Corners> added(window_.size(), {kNotAdded, kNotAdded, kNotAdded});
    for (const Corners& corners : triangles) {
      const Projection from = tile > 0 ? projection_of(corners) : Projection::above;
      for (const std::uint32_t vertex : corners) {
        std::uint32_t& index = added[vertex][static_cast<std::size_t>(from)];
        if (index == kNotAdded) {
          index = static_cast<std::uint32_t>(piece.positions.size());
          add_vertex(column_of(vertex), row_of(vertex), piece);
          if (tile > 0) {
            piece.uvs.push_back(uv_at(position_of(vertex), from, tile));
          }
        }
        piece.indices.push_back(index);
      }
    }
    return piece;
  }

  // Less a whole number of tiles, so that floats serve far from the world's origin and cells still join.
  std::array<float, 2> uv_at(Vec3 position, Projection from, Metres tile) const {
    const Vec2 start = projected(origin_, from) * (1 / tile);
    const Vec2 uv = projected(position, from) * (1 / tile) - Vec2{std::floor(start.x), std::floor(start.y)};
    return {static_cast<float>(uv.x), static_cast<float>(uv.y)};
  }

  void add_vertex(std::int64_t i, std::int64_t j, GlbTerrainPiece& piece) const {
    piece.positions.push_back(to_float3(to_gltf(position_at(i, j) - origin_)));
    piece.normals.push_back(to_float3(to_gltf(normal_at(patch_, i, j))));
    const Color color = color_at(patch_, i, j, looks_.palette, window_.spacing);
    double sum = 0;
    for (std::size_t index = 0; const auto& entry : patch_.weights) {
      const double weight = entry.second.at(i, j);
      if (index % 4 == 0) {
        piece.weights[index / 4].emplace_back();
      }
      // As steps of the running sum, so that the rounded weights also sum to 1.
      piece.weights[index / 4].back()[index % 4] =
          static_cast<std::uint16_t>(to_fraction(sum + weight) - to_fraction(sum));
      sum += weight;
      ++index;
    }
    piece.colors.push_back(opaque_fractions(color * looks_.looks[piece.look].gain));
  }

  const TerrainPatch& patch_;
  Window window_;
  Vec3 origin_;
  const GroundLooks& looks_;
};

}  // namespace

std::vector<std::uint32_t> whole_patch_indices(std::uint32_t columns, std::uint32_t rows) {
  std::vector<std::uint32_t> indices;
  indices.reserve(std::size_t{6} * columns * rows);
  for (std::uint32_t vertex = 0; vertex + columns < columns * rows; ++vertex) {
    if ((vertex + 1) % columns != 0) {
      for (const Corners& corners : triangles_of_square(vertex, columns)) {
        indices.insert(indices.end(), corners.begin(), corners.end());
      }
    }
  }
  return indices;
}

std::vector<GlbTerrain> to_glb_terrains(const Chunk& chunk, const GroundLooks& looks) {
  std::vector<GlbTerrain> terrains;
  for (const TerrainPatch& patch : chunk.terrain) {
    GlbTerrain terrain{patch.node, static_cast<std::uint32_t>(patch.vertices.width()),
                       static_cast<std::uint32_t>(patch.vertices.height())};
    if (terrain.columns > 1 && terrain.rows > 1) {
      terrain.pieces = PatchMesher(patch, chunk.origin(), looks).pieces();
    }
    for (const auto& entry : patch.weights) {
      terrain.materials.push_back(entry.first);
    }
    if (!terrain.pieces.empty()) {
      terrains.push_back(std::move(terrain));
    }
  }
  return terrains;
}

int GlbTerrains::add(const GlbTerrain& terrain) {
  std::vector<std::string> primitives;
  primitives.reserve(terrain.pieces.size());
  for (const GlbTerrainPiece& piece : terrain.pieces) {
    primitives.push_back(primitive_json(terrain, piece));
  }
  const std::string name = json_string(terrain.node);
  const int mesh = file_.add(GlbFile::List::meshes,
                             fmt::format(R"({{"name":{},"primitives":[{}]}})", name, fmt::join(primitives, ",")));
  return file_.add(GlbFile::List::nodes, fmt::format(R"({{"name":{},"mesh":{},"extras":{{"terrain":true{}}}}})", name,
                                                     mesh, materials_json(terrain)));
}

// One statement for each thing that is added to the file: the order of a call's arguments differs between compilers.
std::string GlbTerrains::primitive_json(const GlbTerrain& terrain, const GlbTerrainPiece& piece) {
  const int indices =
      piece.indices.empty() ? whole_indices(terrain.columns, terrain.rows) : file_.add_indices(piece.indices);
  std::string json = fmt::format(R"({{"attributes":{{"POSITION":{})", file_.add_positions(piece.positions));
  const auto attribute = [&](std::string_view name, const auto& vectors) {
    if (!vectors.empty()) {
      json += fmt::format(R"(,"{}":{})", name, file_.add_vectors(vectors, GlbFile::Use::vertices));
    }
  };
  attribute("NORMAL", piece.normals);
  attribute("COLOR_0", piece.colors);
  attribute("TEXCOORD_0", piece.uvs);
  for (std::size_t set = 0; set < piece.weights.size(); ++set) {
    attribute(fmt::format("_MATERIAL_WEIGHTS_{}", set), piece.weights[set]);
  }
  return json + fmt::format(R"(}},"indices":{},"material":{}}})", indices,
                            models_.add_material(looks_.looks[piece.look].material));
}

// A member of the extras, after a comma, or nothing.
std::string GlbTerrains::materials_json(const GlbTerrain& terrain) {
  std::vector<std::string> entries;
  for (const std::size_t place : terrain.materials) {
    const TerrainMaterial& source = looks_.palette[place].source;
    entries.push_back(fmt::format(R"({{"name":{},"material":{},"tile":{}}})", json_string(source.material.name),
                                  models_.add_material(source.material), source.tile));
  }
  return entries.empty() ? "" : fmt::format(R"(,"materials":[{}])", fmt::join(entries, ","));
}

int GlbTerrains::whole_indices(std::uint32_t columns, std::uint32_t rows) {
  const auto [accessor, is_new] = whole_indices_.try_emplace({columns, rows});
  if (is_new) {
    accessor->second = file_.add_indices(whole_patch_indices(columns, rows));
  }
  return accessor->second;
}

}  // namespace croft
