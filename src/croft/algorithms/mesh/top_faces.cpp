#include "croft/algorithms/mesh/top_faces.hpp"

#include <algorithm>

#include "croft/algorithms/curves/box_tree.hpp"

namespace croft {
namespace {

// Rays start this far above their points, and not above all that is in the index, which a far edit would change.
constexpr Metres kSkyAbove = 65536;

Affine map_of(const PlacedMeshes& placed) {
  return placed.pose ? Affine::from(placed.pose->position, placed.pose->rotation, placed.pose->scale) : Affine{};
}

TopFace top_face_of(const PlacedMeshes& placed, const Affine& undo, Vec3 place) {
  const Ray ray{undo.point(place + Vec3{0, 0, kSkyAbove}), undo.direction({0, 0, -1})};
  const auto hit = placed.index->first_hit(ray, kSkyAbove + kFlushWithGround);
  if (!hit) {
    return {};
  }
  const Mesh& mesh = placed.index->meshes()[hit->mesh];
  const Affine map = map_of(placed);
  Triangle face = mesh.face(hit->face);
  std::ranges::for_each(face, [&](Vec3& corner) { corner = map.point(corner); });
  const Vec3 normal = normal_of(face);
  return {height_in(face, place.plan()).value_or(place.z + (kSkyAbove - hit->distance)) + 0.0,
          normal.z < 0 ? -normal : normal, &mesh.materials[mesh.face_materials[hit->face]]};
}

}  // namespace

Region PlacedMeshes::shadow() const {
  const Box& box = index->bounds();
  if (box.empty()) {
    return kNowhere;
  }
  const Affine map = map_of(*this);
  const Vec3 half = box.size() * 0.5;
  const auto reach = [&](double Vec3::* axis) {
    return std::abs(map.x.*axis) * half.x + std::abs(map.y.*axis) * half.y + std::abs(map.z.*axis) * half.z + 1e-5;
  };
  const Vec2 middle = map.point(box.center()).plan();
  const Vec2 arm{reach(&Vec3::x), reach(&Vec3::y)};
  return region_around(middle - arm, middle + arm);
}

void PlacedMeshes::faces_near(const Region& region,
                              const std::function<void(const Triangle&, const Material&)>& see) const {
  const Meshes& meshes = index->meshes();
  if (!pose) {
    index->faces_touching({{region.west, region.south, -kInfinity}, {region.east, region.north, kInfinity}},
                          [&](std::uint32_t number, std::uint32_t face) {
                            const Mesh& mesh = meshes[number];
                            see(mesh.face(face), mesh.materials[mesh.face_materials[face]]);
                          });
    return;
  }
  if (!touch(shadow(), region)) {
    return;
  }
  const Affine map = map_of(*this);
  for (std::size_t number = 0; number < meshes.size(); ++number) {
    const Mesh& mesh = meshes[number];
    for (std::size_t face = 0; face < mesh.face_count(); ++face) {
      const auto [a, b, c] = mesh.face(face);
      see({map.point(a), map.point(b), map.point(c)}, mesh.materials[mesh.face_materials[face]]);
    }
  }
}

std::optional<Metres> height_in(const Triangle& face, Vec2 place) {
  const Vec2 a = face[0].plan() - place, b = face[1].plan() - place, c = face[2].plan() - place;
  const double u = cross(b, c), v = cross(c, a), w = cross(a, b);
  if ((std::min({u, v, w}) < 0) == (std::max({u, v, w}) > 0)) {
    return std::nullopt;
  }
  return face[0].z + ((face[1].z - face[0].z) * v + (face[2].z - face[0].z) * w) / (u + v + w);
}

std::vector<TopFace> top_faces(std::span<const PlacedMeshes> placed, const Points& points) {
  std::vector<const PlacedMeshes*> solid;
  std::vector<BoxTree::Bounds> shadows;
  std::vector<Affine> undos;
  for (const PlacedMeshes& one : placed) {
    if (const Region shadow = one.shadow(); !shadow.empty() && map_of(one).determinant() != 0) {
      solid.push_back(&one);
      shadows.push_back({{{shadow.west, shadow.south, 0}, {shadow.east, shadow.north, 0}}});
      undos.push_back(one.pose ? undoing(*one.pose) : Affine{});
    }
  }
  const BoxTree tree(shadows);
  std::vector<TopFace> tops(points.size);
  for (std::size_t row = 0; row < points.size; ++row) {
    const Vec3 place = points.position(row);
    const Region here = region_around(place.plan(), place.plan());
    std::uint64_t id = 0;
    tree.near(here, [&](std::uint32_t number) {
      if (!touch(plan_of(shadows[number].box), here)) {
        return;
      }
      const TopFace top = top_face_of(*solid[number], undos[number], place);
      if (top.height > tops[row].height || (top.height == tops[row].height && solid[number]->id < id)) {
        tops[row] = top;
        id = solid[number]->id;
      }
    });
  }
  return tops;
}

}  // namespace croft
