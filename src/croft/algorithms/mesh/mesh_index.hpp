#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "croft/core/ray.hpp"
#include "croft/data/mesh.hpp"

namespace croft {

/// Finds places on meshes. Every answer has the bits that trying each face in turn would give, whatever else is in the
/// index; a tie goes to the lower mesh id, and then to the earlier face. Any number of threads may ask at once.
class MeshIndex {
 public:
  struct Hit {
    /// From the place asked about; along a ray, in lengths of its direction.
    double distance = 0;
    Vec3 position;
    /// Of the face, pointing outwards, and of length 1.
    Vec3 normal;
    std::uint32_t mesh = 0, face = 0;
  };

  explicit MeshIndex(Meshes meshes);

  const Meshes& meshes() const { return meshes_; }
  /// Empty if there are no faces.
  const Box& bounds() const { return bounds_; }

  /// On either side of a face, from 0 to `reach` along the ray. No ray slips between faces that share an edge.
  std::optional<Hit> first_hit(const Ray& ray, double reach = kInfinity) const;
  /// On a face, whether the place is inside or outside, and at most `max_distance` from it.
  std::optional<Hit> nearest(Vec3 place, Metres max_distance = kInfinity) const;
  /// Whether a closed mesh holds the place; an open one holds nothing. As with regions, a box holds its west, south and
  /// bottom faces, and not the other three.
  bool contains(Vec3 place) const;
  /// Calls `see(mesh, face)` for each face whose bounds touch the box, in no promised order.
  void faces_touching(const Box& box, const std::function<void(std::uint32_t, std::uint32_t)>& see) const;
  /// For `sum_touching`: of `value(mesh, face)` over all faces.
  std::vector<std::uint64_t> running_sums(
      const std::function<std::uint64_t(std::uint32_t, std::uint32_t)>& value) const;
  /// The wrapping sum of those values over the faces that `faces_touching` gives, without visiting most of them.
  std::uint64_t sum_touching(const Box& box, const std::vector<std::uint64_t>& sums) const;

 private:
  struct Face {
    std::array<Vec3, 3> corners;
    std::uint32_t mesh = 0, number = 0;
  };

  /// A leaf has `count` faces from `first`. Any other node has none, and its two children start at `first`.
  struct Node {
    Box box;
    std::uint32_t first = 0, count = 0;
  };

  void split(std::uint32_t node);
  template <class Bound, class Visit>
  void search(const double& limit, const Bound& bound, const Visit& visit) const;
  template <class Bound, class Measure>
  const Face* least(double& limit, const Bound& bound, const Measure& measure) const;

  Meshes meshes_;
  Box bounds_;
  std::vector<bool> closed_;
  std::vector<Face> faces_;
  std::vector<Node> nodes_;
};

}  // namespace croft
