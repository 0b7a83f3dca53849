#include "croft/algorithms/mesh/mesh_index.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "croft/algorithms/mesh/triangle_queries.hpp"

namespace croft {
namespace {

constexpr std::uint32_t kFacesInLeaf = 4;
// Wider than any rounding within the world's limit, so that a ray which grazes a face enters its box.
constexpr Metres kBoxPadding = 1e-6;

// The bound of a box that cannot hold an answer. Limits are finite, so it exceeds them all.
constexpr double kMissed = kInfinity;
double finite_limit(double limit) { return std::min(limit, std::numeric_limits<double>::max()); }

// Rounding keeps order, so this and the next never give more for a box than for one inside it.
double entry_into(const Box& box, Vec3 origin, Vec3 slowness) {
  constexpr Vec3 kPadding{kBoxPadding, kBoxPadding, kBoxPadding};
  const Vec3 a = (box.min - kPadding - origin) * slowness;
  const Vec3 b = (box.max + kPadding - origin) * slowness;
  const double entry = std::max({0.0, std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)});
  return entry <= std::min({std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}) ? entry : kMissed;
}

Vec3 clamped_into(const Box& box, Vec3 place) {
  return {std::clamp(place.x, box.min.x, box.max.x) + 0.0, std::clamp(place.y, box.min.y, box.max.y) + 0.0,
          std::clamp(place.z, box.min.z, box.max.z) + 0.0};
}

double squared_gap(const Box& box, Vec3 place) {
  const Vec3 gap = clamped_into(box, place) - place;
  return dot(gap, gap);
}

double touch_bound(const Box& a, const Box& b) { return touch(a, b) ? 0 : kMissed; }

}  // namespace

MeshIndex::MeshIndex(Meshes meshes) : meshes_(std::move(meshes)) {
  for (std::uint32_t mesh = 0; mesh < meshes_.size(); ++mesh) {
    closed_.push_back(is_closed(meshes_[mesh]));
    for (std::uint32_t face = 0; face < meshes_[mesh].face_count(); ++face) {
      faces_.push_back({meshes_[mesh].face(face), mesh, face});
    }
  }
  if (!faces_.empty()) {
    nodes_.push_back({.count = static_cast<std::uint32_t>(faces_.size())});
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
      split(node);
    }
    bounds_ = nodes_[0].box;
  }
}

// In halves, so that the tree is at most 32 deep however the faces lie.
void MeshIndex::split(std::uint32_t node) {
  const std::uint32_t first = nodes_[node].first;
  const std::uint32_t count = nodes_[node].count;
  const std::span faces(faces_.data() + first, count);
  const auto sum_of = [](const Face& face) { return face.corners[0] + face.corners[1] + face.corners[2]; };
  Box sums;
  for (const Face& face : faces) {
    std::ranges::for_each(face.corners, [&](Vec3 corner) { nodes_[node].box.include(corner); });
    sums.include(sum_of(face));
  }
  if (count <= kFacesInLeaf) {
    // With this, and ties settled below, faces come in the same order with any standard library.
    std::ranges::sort(faces, {}, [](const Face& face) { return std::pair(face.mesh, face.number); });
    return;
  }
  const Vec3 size = sums.size();
  const auto level = size.x >= size.y ? &Vec3::x : &Vec3::y;
  const auto axis = size.*level >= size.z ? level : &Vec3::z;
  std::ranges::nth_element(faces, faces.begin() + count / 2, {},
                           [&](const Face& face) { return std::tuple(sum_of(face).*axis, face.mesh, face.number); });
  nodes_[node].first = static_cast<std::uint32_t>(nodes_.size());
  nodes_[node].count = 0;
  nodes_.push_back({.first = first, .count = count / 2});
  nodes_.push_back({.first = first + count / 2, .count = count - count / 2});
}

// Calls `visit(face, its bound)` wherever `bound` of a face's box is at most `limit`, which `visit` may lower.
template <class Bound, class Visit>
void MeshIndex::search(const double& limit, const Bound& bound, const Visit& visit) const {
  struct Waiting {
    double bound;
    std::uint32_t node;
  };
  std::array<Waiting, 40> stack;
  stack[0] = {0, 0};
  for (std::size_t size = nodes_.empty() ? 0 : 1; size > 0;) {
    const Waiting next = stack[--size];
    if (next.bound > limit) {
      continue;
    }
    const Node& node = nodes_[next.node];
    if (node.count == 0) {
      const Waiting a{bound(nodes_[node.first].box), node.first};
      const Waiting b{bound(nodes_[node.first + 1].box), node.first + 1};
      stack[size++] = a.bound < b.bound ? b : a;
      stack[size++] = a.bound < b.bound ? a : b;
      continue;
    }
    for (const Face& face : std::span(faces_.data() + node.first, node.count)) {
      if (const double own = bound(bounds_of(face.corners)); own <= limit) {
        visit(face, own);
      }
    }
  }
}

// The face that measures least, if that is at most `limit`, which becomes its measure. A measure is raised to the bound
// of the face's own box, so no rounding can let the tree hide a face that would have won.
template <class Bound, class Measure>
const MeshIndex::Face* MeshIndex::least(double& limit, const Bound& bound, const Measure& measure) const {
  const auto rank = [&](const Face& face) { return std::pair(meshes_.rows.ids[face.mesh], face.number); };
  const Face* best = nullptr;
  search(limit, bound, [&](const Face& face, double own) {
    const double value = std::max(own, measure(face.corners));
    if (value < limit || (value == limit && (best == nullptr || rank(face) < rank(*best)))) {
      limit = value;
      best = &face;
    }
  });
  return best;
}

std::optional<MeshIndex::Hit> MeshIndex::first_hit(const Ray& ray, double reach) const {
  const Vec3 slowness = ray.slowness();
  const ShearedRay sheared(ray);
  double distance = finite_limit(reach);
  const Face* face = least(
      distance, [&](const Box& box) { return entry_into(box, ray.origin, slowness); },
      [&](const Triangle& corners) { return sheared.distance_to(corners); });
  if (face == nullptr) {
    return std::nullopt;
  }
  // Clamped, so that a hit on a level face has just that face's height.
  return Hit{distance, clamped_into(bounds_of(face->corners), ray.at(distance)), normal_of(face->corners), face->mesh,
             face->number};
}

std::optional<MeshIndex::Hit> MeshIndex::nearest(Vec3 place, Metres max_distance) const {
  // A little wide, since a root may round down to `max_distance`.
  double squared = finite_limit(max_distance * max_distance * (1 + 1e-12));
  const Face* face = least(
      squared, [&](const Box& box) { return squared_gap(box, place); },
      [&](const Triangle& corners) {
        const Vec3 offset = offset_to(corners, place);
        return dot(offset, offset);
      });
  if (face == nullptr || std::sqrt(squared) > max_distance) {
    return std::nullopt;
  }
  return Hit{std::sqrt(squared), clamped_into(bounds_of(face->corners), place + offset_to(face->corners, place)),
             normal_of(face->corners), face->mesh, face->number};
}

bool MeshIndex::contains(Vec3 place) const {
  if (touch_bound(bounds_, {place, place}) == kMissed) {
    return false;
  }
  // For each mesh above the place, how many more times the way up leaves it than enters it.
  std::vector<std::pair<std::uint32_t, int>> windings;
  const Box above{place, {place.x, place.y, kInfinity}};
  search(
      0.0, [&](const Box& box) { return touch_bound(box, above); },
      [&](const Face& face, double /*bound*/) {
        if (const int crossing = closed_[face.mesh] ? crossing_above(face.corners, place) : 0; crossing != 0) {
          const auto known = std::ranges::find(windings, face.mesh, &std::pair<std::uint32_t, int>::first);
          (known != windings.end() ? *known : windings.emplace_back(face.mesh, 0)).second += crossing;
        }
      });
  return std::ranges::any_of(windings, [](const auto& winding) { return winding.second != 0; });
}

void MeshIndex::faces_touching(const Box& box, const std::function<void(std::uint32_t, std::uint32_t)>& see) const {
  search(
      0.0, [&](const Box& other) { return touch_bound(other, box); },
      [&](const Face& face, double /*bound*/) { see(face.mesh, face.number); });
}

std::vector<std::uint64_t> MeshIndex::running_sums(
    const std::function<std::uint64_t(std::uint32_t, std::uint32_t)>& value) const {
  std::vector<std::uint64_t> sums{0};
  std::ranges::for_each(faces_, [&](const Face& face) { sums.push_back(sums.back() + value(face.mesh, face.number)); });
  return sums;
}

std::uint64_t MeshIndex::sum_touching(const Box& box, const std::vector<std::uint64_t>& sums) const {
  // A node's faces lie together, and its children take half each.
  const auto sum_under = [&](const auto& self, const Node& node, std::size_t first,
                             std::size_t count) -> std::uint64_t {
    if (touch_bound(node.box, box) > 0) {
      return 0;
    }
    Box both = box;
    both.include(node.box.min);
    both.include(node.box.max);
    if (both == box) {
      return sums[first + count] - sums[first];
    }
    if (node.count == 0) {
      return self(self, nodes_[node.first], first, count / 2) +
             self(self, nodes_[node.first + 1], first + count / 2, count - count / 2);
    }
    std::uint64_t sum = 0;
    for (std::size_t face = first; face < first + count; ++face) {
      sum += touch_bound(bounds_of(faces_[face].corners), box) > 0 ? 0 : sums[face + 1] - sums[face];
    }
    return sum;
  };
  return nodes_.empty() ? 0 : sum_under(sum_under, nodes_[0], 0, faces_.size());
}

}  // namespace croft
