#include "croft/formats/models/obj_faces.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "croft/algorithms/blocks/face_filling.hpp"

namespace croft {
namespace {

class ObjMesher {
 public:
  ObjMesher(const ObjLists& lists, std::span<const ObjFace> faces) : lists_(lists) {
    for (const ObjFace& face : faces) {
      const Vec3 area = doubled_area(face);
      for (const ObjLists::Corner& corner : corners_of(face)) {
        has_uvs_ |= corner.uv != kNone;
        has_normals_ |= corner.normal != kNone || face.smoothing_group != 0;
        if (corner.normal == kNone && face.smoothing_group != 0) {
          Vec3& sum = smoothed_[{corner.position, face.smoothing_group}];
          sum = sum + area;
        }
      }
    }
  }

  void add(const ObjFace& face) {
    const std::span<const ObjLists::Corner> corners = corners_of(face);
    const Vec3 flat = normalized(doubled_area(face));
    fill(corners);
    for (std::size_t first = 0; first < filling_.size(); first += 3) {
      const std::array three{corners[filling_[first]], corners[filling_[first + 1]], corners[filling_[first + 2]]};
      if (three[0].position == three[1].position || three[1].position == three[2].position ||
          three[2].position == three[0].position) {
        continue;
      }
      const auto [material, is_new] = materials_.try_emplace(face.material, mesh_.materials.size());
      if (is_new) {
        mesh_.materials.push_back(lists_.materials[face.material]);
      }
      mesh_.face_materials.push_back(material->second);
      std::ranges::for_each(three, [&](const ObjLists::Corner& corner) { add_corner(corner, face, flat); });
    }
  }

  Mesh take() { return std::move(mesh_); }

 private:
  static constexpr std::uint32_t kNone = ObjLists::Corner::kNone;

  std::span<const ObjLists::Corner> corners_of(const ObjFace& face) const {
    return std::span(lists_.corners).subspan(face.first_corner, face.corner_count);
  }

  Vec3 doubled_area(const ObjFace& face) const {
    const std::span<const ObjLists::Corner> corners = corners_of(face);
    const auto arm = [&](std::size_t at) {
      return lists_.positions[corners[at].position] - lists_.positions[corners[0].position];
    };
    Vec3 area;
    for (std::size_t last = 2; last < corners.size(); ++last) {
      area = area + cross(arm(last - 1), arm(last));
    }
    return area;
  }

  // Leaves places among the face's own corners.
  void fill(std::span<const ObjLists::Corner> corners) {
    filling_ = {0, 1, 2};
    if (corners.size() == 3) {
      return;
    }
    Solid sheet;
    Face face{.loops = {{}}};
    for (std::uint32_t at = 0; at < corners.size(); ++at) {
      sheet.vertices.push_back(lists_.positions[corners[at].position]);
      if (corners[at].position != corners[(at + 1) % corners.size()].position) {
        face.loops[0].push_back(at);
      }
    }
    filling_.clear();
    if (face.loops[0].size() >= 3) {
      fill_face(sheet, face, filling_);
    }
  }

  void add_corner(const ObjLists::Corner& corner, const ObjFace& face, Vec3 flat) {
    const auto [vertex, is_new] = vertices_.try_emplace(corner.position, mesh_.positions.size());
    if (is_new) {
      mesh_.positions.push_back(lists_.positions[corner.position]);
    }
    mesh_.corners.push_back(vertex->second);
    if (has_uvs_) {
      mesh_.uvs.push_back(corner.uv != kNone ? lists_.uvs[corner.uv] : std::array<float, 2>{});
    }
    if (!lists_.colors.empty()) {
      mesh_.colors.push_back(lists_.colors[corner.position]);
    }
    if (has_normals_) {
      const Vec3 own = corner.normal != kNone      ? lists_.normals[corner.normal]
                       : face.smoothing_group != 0 ? smoothed_.at({corner.position, face.smoothing_group})
                                                   : flat;
      mesh_.normals.push_back(to_float3(normalized(own, flat)));
    }
  }

  const ObjLists& lists_;
  bool has_uvs_ = false, has_normals_ = false;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Vec3> smoothed_;
  std::unordered_map<std::uint32_t, std::uint32_t> vertices_, materials_;
  std::vector<std::uint32_t> filling_;
  Mesh mesh_;
};

}  // namespace

Mesh mesh_of(const ObjLists& lists, std::span<const ObjFace> faces) {
  ObjMesher mesher(lists, faces);
  std::ranges::for_each(faces, [&](const ObjFace& face) { mesher.add(face); });
  return mesher.take();
}

}  // namespace croft
