#include "croft/algorithms/booleans/operand.hpp"

#include <fmt/core.h>

#include <numeric>

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_defects.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/core/region.hpp"

namespace croft::booleans {
namespace {

// Snapping a normal moves a vertex this far from the middle of its face by 0.04 mm.
constexpr Metres kWidestSolid = 1e5;
// In radians. Faces of one solid that are further from parallel are the steps of a curve, however small they are.
constexpr double kFacetTilt = 2e-3;
// Snapping and welding can leave tucks of a few tenths of a millimetre, and a result must serve as an operand.
// They do no harm, since a cell is filled by the winding number at its middle.
constexpr Metres kHarmlessCrossing = 1e-3;
// Beyond it, a tree finds the facets near a place sooner than a list.
constexpr std::size_t kMostSimpleFacets = 48;

[[noreturn]] void refuse(const BooleanStep& step, std::string_view fault, std::string_view remedy) {
  throw Error(step.where, fmt::format("{} cannot be used as a solid: {}; {}", step.name.empty() ? "a shape" : step.name,
                                      fault, remedy));
}

void check_extent(const BooleanStep& step, const Box& box) {
  const Vec3 size = box.size();
  if (const Metres width = std::max({size.x, size.y, size.z}); width > kWidestSolid) {
    refuse(step, fmt::format("it is {:g} m across, and the limit is {:g} m", width, kWidestSolid),
           "scale it down, or make it in parts");
  }
  if (std::max({-box.min.x, -box.min.y, -box.min.z, box.max.x, box.max.y, box.max.z}) > kWorldLimit) {
    refuse(step, fmt::format("it reaches further than {:g} m from the origin", kWorldLimit), "move it nearer");
  }
}

// How far each face may be from the plane that stands for it. Where all the faces at a vertex are nearly parallel, a
// small move of one takes their meeting far along the others and tucks the surface, so such faces keep their own
// planes.
class FaceTolerances {
 public:
  explicit FaceTolerances(const Solid& solid) : least_cosines_(solid.vertices.size(), 1) {
    std::vector<Vec3> first_normals(solid.vertices.size());
    for (const Face& face : solid.faces) {
      const Vec3 normal = normal_of(solid, face);
      for (const std::vector<std::uint32_t>& loop : face.loops) {
        for (const std::uint32_t vertex : loop) {
          first_normals[vertex] = first_normals[vertex] == Vec3{} ? normal : first_normals[vertex];
          least_cosines_[vertex] = std::min(least_cosines_[vertex], dot(normal, first_normals[vertex]));
        }
      }
    }
  }

  Metres operator()(const Face& face) const {
    constexpr Metres kOnACurve = 2e-7;
    constexpr double kSharpCosine = 0.8;
    const auto is_on_a_curve = [&](std::uint32_t vertex) {
      return kSharpCosine < least_cosines_[vertex] && least_cosines_[vertex] < 1 - kFacetTilt * kFacetTilt / 2;
    };
    return std::ranges::any_of(face.loops[0], is_on_a_curve) ? kOnACurve : kFlushDistance;
  }

 private:
  std::vector<double> least_cosines_;
};

std::shared_ptr<const Solid> made_regular(const std::shared_ptr<const Solid>& solid,
                                          const FaceTolerances& tolerance_of) {
  if (!solid->materials.empty() &&
      std::ranges::all_of(solid->faces, [&](const Face& face) { return is_flat(*solid, face, tolerance_of(face)); })) {
    return solid;
  }
  Solid flat = with_flat_faces(*solid, std::cref(tolerance_of));
  flat.materials.resize(std::max<std::size_t>(flat.materials.size(), 1));
  return std::make_shared<const Solid>(std::move(flat));
}

bool face_is_flush(const Solid& solid, const Face& face, const Ruler& plane, Metres tolerance = kFlushDistance) {
  // A hair more, so that a gap typed as 0.0001 is flush wherever it is.
  const auto near = [&](std::uint32_t at) { return std::abs(plane(solid.vertices[at])) <= 1.001 * tolerance; };
  return std::ranges::all_of(face.loops[0], near);
}

void add_face(const Solid& solid, std::uint32_t face, Vec3 normal, Facet& facet) {
  facet.faces.push_back(face);
  facet.uniform = facet.uniform && dot(normal, facet.normal) > 0 &&
                  solid.faces[face].material == solid.faces[facet.faces[0]].material;
  for (const std::uint32_t vertex : solid.faces[face].loops[0]) {
    facet.box.include(solid.vertices[vertex]);
  }
}

// The largest face that is left takes all that are flush with it, so none is further than that from its plane.
std::vector<Facet> facets_of(const Solid& solid, const FaceTolerances& tolerance_of) {
  struct Entry {
    double slant, area;  // Faces that are nearly parallel have nearly the same slant.
    Vec3 normal;
    std::uint32_t face;
    bool taken = false;
  };
  std::vector<Entry> entries;
  entries.reserve(solid.faces.size());
  for (std::uint32_t face = 0; face < solid.faces.size(); ++face) {
    const Vec3 area = area_vector(solid, solid.faces[face]);
    const Vec3 normal = normalized(area);
    entries.push_back({std::abs(dot(normal, {0.36, 0.48, 0.8})), length(area), normal, face});
  }
  std::ranges::sort(entries, {}, [](const Entry& entry) { return std::pair(entry.slant, entry.face); });
  std::vector<Entry*> by_area(entries.size());
  std::iota(by_area.begin(), by_area.end(), entries.data());
  std::ranges::sort(by_area, {}, [](const Entry* entry) { return std::pair(-entry->area, entry->face); });

  std::vector<Facet> facets;
  for (Entry* largest : by_area) {
    if (std::exchange(largest->taken, true)) {
      continue;
    }
    Facet facet{.plane = snapped_plane(largest->normal, middle_of(solid, solid.faces[largest->face])),
                .normal = largest->normal,
                .area = largest->area};
    add_face(solid, largest->face, largest->normal, facet);
    const Ruler ruler(facet.plane);
    for (auto other = std::ranges::lower_bound(entries, largest->slant - kFacetTilt, {}, &Entry::slant);
         other != entries.end() && other->slant <= largest->slant + kFacetTilt; ++other) {
      if (!other->taken && length(cross(other->normal, facet.normal)) <= kFacetTilt &&
          face_is_flush(solid, solid.faces[other->face], ruler, tolerance_of(solid.faces[other->face]))) {
        other->taken = true;
        add_face(solid, other->face, other->normal, facet);
      }
    }
    facet.box = grown(facet.box, kFlushDistance);
    facets.push_back(std::move(facet));
  }
  return facets;
}

}  // namespace

Operand::Operand(const BooleanStep& step) {
  // The size comes first, since nothing can be measured of a solid that is far too large.
  if (const Box bounds = bounds_of(*step.solid); !bounds.empty()) {
    check_extent(step, bounds);
    box = grown(bounds, 10 * kFlushDistance);
  }
  if (const std::optional<SolidDefect> defect = find_defect(*step.solid)) {
    refuse(step, defect->text(), "mend it there");
  }
  const FaceTolerances tolerance_of(*step.solid);
  solid = made_regular(step.solid, tolerance_of);
  facets = facets_of(*solid, tolerance_of);
  simple = facets.size() <= kMostSimpleFacets && std::ranges::all_of(facets, [&](const Facet& facet) {
             return facet.uniform && is_behind(facet.plane, kFlushDistance / 2);
           });
  if (const std::optional<SolidDefect> crossing =
          simple ? std::nullopt : find_crossing(*solid, FaceContact::allowed, kHarmlessCrossing)) {
    refuse(step, crossing->text(), "mend it there, or give its parts as separate solids");
  }
}

bool Operand::is_flush(const Facet& facet, const Ruler& plane) const {
  return std::ranges::all_of(facet.faces,
                             [&](std::uint32_t face) { return face_is_flush(*solid, solid->faces[face], plane); });
}

bool Operand::is_behind(const Plane& plane, Metres slack) const {
  const Ruler ruler(plane);
  return std::ranges::all_of(solid->vertices, [&](Vec3 vertex) { return ruler(vertex) <= slack; });
}

std::uint64_t ContentKeys::of(const Material& material) {
  std::uint64_t key = combine(hash_text(material.name), hash_text(material.surface));
  const auto fold = [&](auto... numbers) { ((key = combine_number(key, static_cast<double>(numbers))), ...); };
  fold(material.color[0], material.color[1], material.color[2], material.color[3], material.metallic,
       material.roughness, material.emissive.x, material.emissive.y, material.emissive.z, material.emissive_strength,
       static_cast<int>(material.alpha), material.alpha_cutoff, material.double_sided, material.unlit);
  for (const TextureUse* use : material.maps()) {
    const Texture* texture = use->texture.get();
    fold(texture != nullptr);
    if (texture != nullptr) {
      const auto [known, is_new] = textures_.try_emplace(texture);
      known->second = is_new ? hash_text(texture->bytes) : known->second;
      key = combine(key, known->second);
      fold(static_cast<int>(texture->wrap_u), static_cast<int>(texture->wrap_v), texture->nearest, use->uv_set,
           use->offset.x, use->offset.y, use->rotation, use->scale.x, use->scale.y, use->strength);
    }
  }
  return key;
}

Signature ContentKeys::of(const Solid& solid) {
  Signature key = Signature().add(solid.vertices.size()).add(solid.faces.size());
  for (const Vec3 vertex : solid.vertices) {
    key.add(combine_number(combine_number(combine_number(0, vertex.x), vertex.y), vertex.z));
  }
  for (const Face& face : solid.faces) {
    std::uint64_t hash = combine(0, face.material);
    for (const std::vector<std::uint32_t>& loop : face.loops) {
      hash = std::accumulate(loop.begin(), loop.end(), mix(hash + loop.size()), combine);
    }
    key.add(hash);
  }
  for (const Material& material : solid.materials) {
    key.add(of(material));
  }
  return key;
}

}  // namespace croft::booleans
