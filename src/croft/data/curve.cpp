#include "croft/data/curve.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "croft/core/hash.hpp"

namespace croft {
namespace {

std::array<double, 6> vertex_numbers(const PathVertex& vertex) {
  return {vertex.position.x, vertex.position.y, vertex.position.z, vertex.left_width, vertex.right_width, vertex.roll};
}

std::optional<std::string> path_defect(const Path& path, std::set<std::uint64_t>& controls) {
  if (path.vertices.size() < 2) {
    return "a path has fewer than two vertices";
  }
  if (path.vertices[0].control == 0 || (!path.closed && path.vertices.back().control == 0)) {
    return "a path ends between control points";
  }
  for (const PathVertex& vertex : path.vertices) {
    if (!std::ranges::all_of(vertex_numbers(vertex), [](double number) { return std::isfinite(number); })) {
      return "a vertex is not finite";
    }
    if (vertex.control != 0 && !controls.insert(vertex.control).second) {
      return "two control points have one id";
    }
  }
  for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
    if (path.vertices[segment].position == path.vertices[path.after(segment)].position) {
      return "a segment has no length";
    }
  }
  for (const auto& [name, values] : path.attributes) {
    if (!values.parts[0].is_constant() && values.parts[0].values().size() != path.vertices.size()) {
      return "attribute " + name + " has not a row for each vertex";
    }
  }
  return std::nullopt;
}

}  // namespace

Box bounds_of(const Curve& curve) {
  Box box;
  for (const Path& path : curve.paths) {
    std::ranges::for_each(path.vertices, [&](const PathVertex& vertex) { box.include(vertex.position); });
  }
  return box;
}

Vec2 home_of(const Curve& curve) { return bounds_of(curve).center().plan(); }

std::uint64_t content_hash(const Curve& curve) {
  std::uint64_t hash = 0;
  for (const Path& path : curve.paths) {
    hash = combine(combine(hash, path.vertices.size()), path.closed ? 1 : 0);
    for (std::size_t row = 0; row < path.vertices.size(); ++row) {
      hash = combine(combine(hash, path.vertices[row].control), path.vertices[row].corner ? 1 : 0);
      for (const double number : vertex_numbers(path.vertices[row])) {
        hash = combine_number(hash, number);
      }
      for (const Attribute& attribute : path.attributes) {
        for (std::size_t part = 0; part < part_count(attribute.values.type); ++part) {
          hash = combine_number(hash, attribute.values.parts[part][row]);
        }
      }
    }
  }
  return hash;
}

std::optional<std::string> find_defect(const Curve& curve) {
  if (curve.paths.empty() || (curve.paths.size() > 1 && !std::ranges::all_of(curve.paths, &Path::closed))) {
    return "a curve has no path, or has holes and an open path";
  }
  std::set<std::uint64_t> controls;
  for (const Path& path : curve.paths) {
    if (auto defect = path_defect(path, controls)) {
      return defect;
    }
  }
  return std::nullopt;
}

}  // namespace croft
