#include "croft/algorithms/curves/easing.hpp"

#include <algorithm>
#include <utility>

#include "croft/algorithms/curves/stations.hpp"

namespace croft {
namespace {

// The integral, one way from a vertex, of the offset from it times a weight that falls from 1 to 0 at the radius.
Vec3 pull_on(const Path& path, std::size_t vertex, bool forwards, Metres radius) {
  const std::size_t count = path.vertices.size();
  const Vec3 origin = path.vertices[vertex].position;
  Vec3 sum;
  Vec3 near;
  for (Metres walked = 0; walked < radius && (path.closed || vertex != (forwards ? count - 1 : 0));) {
    vertex = (vertex + (forwards ? 1 : count - 1)) % count;
    const Vec3 next = path.vertices[vertex].position - origin;
    const Metres whole = length(next - near);
    const Metres taken = std::min(whole, radius - walked);
    const Vec3 far = whole > 0 ? lerp(near, next, taken / whole) : next;
    const double near_weight = 1 - walked / radius;
    const double far_weight = 1 - (walked + taken) / radius;
    sum = sum + (near * (2 * near_weight + far_weight) + far * (near_weight + 2 * far_weight)) * (taken / 6);
    walked += whole;
    near = next;
  }
  return sum;
}

}  // namespace

std::optional<Path> eased(const Path& path, Metres radius, EasedAxes axes) {
  const Metres widest = std::min(radius, Ruler(path).length() / (path.closed ? 4 : 2));
  const Path fine = subdivided(path, widest / kEasingSteps);
  const Ruler ruler(fine);
  const Vec3 moves = axes == EasedAxes::all ? Vec3{1, 1, 1} : axes == EasedAxes::height ? Vec3{0, 0, 1} : Vec3{1, 1, 0};
  Path made = fine;
  for (std::size_t vertex = fine.closed ? 0 : 1; vertex < fine.segment_count(); ++vertex) {
    const Metres along = ruler.distance_to({vertex, 0});
    const Metres reach = fine.closed ? widest : std::min({widest, along, ruler.length() - along});
    if (reach > 0) {
      const Vec3 shift = (pull_on(fine, vertex, true, reach) + pull_on(fine, vertex, false, reach)) * (1 / reach);
      made.vertices[vertex].position = fine.vertices[vertex].position + shift * moves;
    }
    made.vertices[vertex].corner = fine.vertices[vertex].corner && axes == EasedAxes::height;
  }
  return tidied(std::move(made));
}

}  // namespace croft
