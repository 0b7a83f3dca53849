#include "croft/algorithms/booleans/sheet_materials.hpp"

#include <map>

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/booleans/near_boxes.hpp"
#include "croft/algorithms/mesh/triangle_queries.hpp"

namespace croft::booleans {
namespace {

using FaceList = std::vector<const Face*>;

// Where faces of two materials meet in a plane.
struct MaterialBorder {
  Plane plane;
  Box box;
};

std::vector<MaterialBorder> borders_among(const Solid& solid, const FaceList& faces, const Plane& plane) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> materials;
  std::vector<MaterialBorder> borders;
  for (const Face* face : faces) {
    for (const std::vector<std::uint32_t>& loop : face->loops) {
      for (std::size_t corner = 0; corner < loop.size(); ++corner) {
        const std::uint32_t next = loop[(corner + 1) % loop.size()];
        const auto known = materials.try_emplace(std::minmax(loop[corner], next), face->material).first;
        const Vec3 from = solid.vertices[loop[corner]];
        const Vec3 to = solid.vertices[next];
        const Vec3 normal = cross(to - from, plane.direction());
        if (known->second != face->material && normal != Vec3{}) {
          const Box box = bounds_of(Triangle{from, to, to});
          borders.push_back({snapped_plane(normal, lerp(from, to, 0.5)), grown(box, 2 * kFlushDistance)});
        }
      }
    }
  }
  return borders;
}

void add_mixed(std::vector<Shard> shards, const Solid& solid, const FaceList& faces, std::vector<Sheet>& sheets) {
  for (const MaterialBorder& border : borders_among(solid, faces, shards[0].plane)) {
    for (std::size_t index = shards.size(); index-- > 0;) {
      if (touch(shards[index].bounds(), border.box) && compare(shards[index], border.plane) == Lies::across) {
        shards.push_back(part_behind(shards[index], -border.plane));
        shards[index] = part_behind(shards[index], border.plane);
      }
    }
  }
  std::vector<std::uint32_t> corners;
  std::vector<std::uint32_t> materials;
  for (const Face* face : faces) {
    fill_face(solid, *face, corners);
    materials.resize(corners.size() / 3, face->material);
  }
  const auto triangle = [&](std::size_t index) {
    return Triangle{solid.vertices[corners[3 * index]], solid.vertices[corners[3 * index + 1]],
                    solid.vertices[corners[3 * index + 2]]};
  };
  const NearBoxes near(materials.size(), [&](std::size_t index) { return bounds_of(triangle(index)); });
  for (Shard& shard : shards) {
    const Vec3 middle = shard.middle();
    std::pair nearest{kInfinity, materials[0]};
    near.touching(grown({middle, middle}, 10 * kFlushDistance), [&](std::uint32_t index) {
      nearest = std::min(nearest, {length(offset_to(triangle(index), middle)), materials[index]});
    });
    sheets.push_back({std::move(shard), nearest.second});
  }
}

}  // namespace

std::vector<Sheet> with_materials(std::vector<Shard> surface, const Operand& operand, std::span<const Plane> planes) {
  const Solid& solid = *operand.solid;
  std::map<Plane, std::pair<FaceList, std::vector<Shard>>> by_plane;
  for (std::size_t facet = 0; facet < planes.size(); ++facet) {
    for (const std::uint32_t index : operand.facets[facet].faces) {
      const Face& face = solid.faces[index];
      const bool forwards = dot(area_vector(solid, face), planes[facet].direction()) > 0;
      by_plane[forwards ? planes[facet] : -planes[facet]].first.push_back(&face);
    }
  }
  for (Shard& shard : surface) {
    by_plane[shard.plane].second.push_back(std::move(shard));
  }
  std::vector<Sheet> sheets;
  for (auto& [plane, found] : by_plane) {
    auto& [faces, shards] = found;
    // A shard on no face's plane is a speck at a vertex.
    const std::uint32_t first = faces.empty() ? solid.faces[0].material : faces[0]->material;
    if (!shards.empty() && std::ranges::any_of(faces, [&](const Face* face) { return face->material != first; })) {
      add_mixed(std::move(shards), solid, faces, sheets);
      continue;
    }
    for (Shard& shard : shards) {
      sheets.push_back({std::move(shard), first});
    }
  }
  return sheets;
}

}  // namespace croft::booleans
