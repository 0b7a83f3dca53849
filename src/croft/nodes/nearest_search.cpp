#include "croft/nodes/nearest_search.hpp"

#include <algorithm>
#include <map>

#include "croft/algorithms/curves/curve_index.hpp"
#include "croft/algorithms/curves/stations.hpp"
#include "croft/algorithms/mesh/mesh_index.hpp"
#include "croft/algorithms/points/cover.hpp"
#include "croft/algorithms/points/point_distances.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/graph/local_content.hpp"
#include "croft/graph/run.hpp"
#include "croft/nodes/blank_attributes.hpp"

namespace croft::nodes {
namespace {

std::optional<CurvePlace> nearest_on(const CurveIndex& curves, Vec3 place, Metres limit, Measure measure) {
  return measure == Measure::in_plan ? curves.nearest_in_plan(place.plan(), limit) : curves.nearest(place, limit);
}

// As points that face along the path, with the attributes of the curve and of the path there.
Points points_on_path(const CurveIndex& curves, std::span<const CurvePlace> places) {
  const Path& path = curves.path_of(places[0]);
  std::vector<Station> stations;
  std::vector<Vec3> positions;
  std::vector<Quat> rotations;
  const Frames frames(path);
  for (const CurvePlace& place : places) {
    stations.push_back({place.segment, place.fraction});
    positions.push_back(place.position);
    rotations.push_back(frames.rotation(stations.back()));
  }
  Points points = curves.curves().rows.subset(Rows(places.size(), places[0].curve));
  set_vectors(points, Field::x, positions);
  set_rotations(points, rotations);
  for (const auto& [name, values] : attributes_at(path, stations)) {
    points.attributes.set(name, values);
  }
  return points;
}

}  // namespace

NearestSearch::NearestSearch(Setup& setup, const Targets& to, Metres limit)
    : to_(&to),
      limit_(limit),
      measure_(setup[kNearestInPlan] ? Measure::in_plan : Measure::in_space),
      skips_self_(setup[kSkipSelf]),
      layout_(setup[to]) {
  if (layout_.kind == DataKind::curves) {
    curves_ = std::make_shared<const CurveIndex>(setup.value<Curves>(to));
    setup.depends_on(to, segments_within(setup.value<Curves>(to), limit));
  } else if (layout_.kind == DataKind::meshes) {
    meshes_ = std::make_shared<const MeshIndex>(measured(setup.value<Meshes>(to), measure_));
    setup.depends_on(to, shapes_within(setup.value<Meshes>(to), limit));
  } else if (limit == kInfinity) {
    whole_targets_ = setup.all_points(to);
    whole_tree_ = std::make_shared<const PointTree>(whole_targets_, measure_);
  }
  if (limit < kInfinity) {
    setup.reach(to, limit);
  }
  layout_.kind = DataKind::points;
  for (const auto& [name, type] : std::exchange(layout_.path_attributes, {})) {
    layout_.attributes[name] = type;
  }
}

NearestSearch::Found NearestSearch::find(const Run& run, const Points& points) const {
  if (curves_ || meshes_) {
    return curves_ ? on_curves(points) : on_meshes(points);
  }
  if (whole_tree_) {
    return among_points(*whole_tree_, whole_targets_, points);
  }
  const auto& targets = std::get<Points>(run[*to_]);
  return among_points(PointTree(targets, measure_), targets, points);
}

Buffer<double> NearestSearch::distances(const Run& run, const Points& points) const {
  const auto each = [&](const auto& nearest) {
    Buffer<double> distances(points.size);
    for (std::size_t row = 0; row < points.size; ++row) {
      const auto found = nearest(measured(points.position(row), measure_), points.ids[row]);
      distances[row] = found ? std::min(found->distance, limit_) : limit_;
    }
    return distances;
  };
  if (curves_) {
    return each([&](Vec3 place, std::uint64_t /*id*/) { return nearest_on(*curves_, place, limit_, measure_); });
  }
  if (meshes_) {
    return each([&](Vec3 place, std::uint64_t /*id*/) { return meshes_->nearest(place, limit_); });
  }
  const auto& targets = std::get<Points>(run[*to_]);
  if (!skips_self_) {
    return distances_to_points(points, targets, limit_, measure_);
  }
  const PointTree tree(targets, measure_);
  return each([&](Vec3 place, std::uint64_t id) { return tree.nearest(place, limit_, id); });
}

NearestSearch::Found NearestSearch::among_points(const PointTree& tree, const Points& targets,
                                                 const Points& points) const {
  std::vector<std::uint32_t> chosen;
  Rows rows = rows_where(points.size, [&](std::size_t row) {
    const auto found =
        tree.nearest(points.position(row), limit_, skips_self_ ? std::optional(points.ids[row]) : std::nullopt);
    if (found) {
      chosen.push_back(found->row);
    }
    return found.has_value();
  });
  return {std::move(rows), targets.subset(chosen)};
}

NearestSearch::Found NearestSearch::on_curves(const Points& points) const {
  struct OnPath {
    std::vector<std::uint32_t> rows;
    std::vector<CurvePlace> places;
  };
  std::map<std::pair<std::uint32_t, std::uint32_t>, OnPath> paths;
  for (std::uint32_t row = 0; row < points.size; ++row) {
    if (const auto place = nearest_on(*curves_, points.position(row), limit_, measure_)) {
      OnPath& on_path = paths[{place->curve, place->path}];
      on_path.rows.push_back(row);
      on_path.places.push_back(*place);
    }
  }
  std::vector<std::uint32_t> rows;
  // The first part has no points, and gives every attribute a column.
  std::vector<Points> parts{with_attributes({}, layout_.attributes)};
  for (const auto& [path, on_path] : paths) {
    rows.insert(rows.end(), on_path.rows.begin(), on_path.rows.end());
    parts.push_back(points_on_path(*curves_, on_path.places));
  }
  return {buffer_of<std::uint32_t>(rows), concatenate(parts)};
}

NearestSearch::Found NearestSearch::on_meshes(const Points& points) const {
  std::vector<std::uint32_t> chosen;
  std::vector<Vec3> positions;
  Rows rows = rows_where(points.size, [&](std::size_t row) {
    const Vec3 own = points.position(row);
    const auto hit = meshes_->nearest(measured(own, measure_), limit_);
    if (hit) {
      chosen.push_back(hit->mesh);
      // A shadow has no height of its own.
      positions.push_back({hit->position.x, hit->position.y, measure_ == Measure::in_plan ? own.z : hit->position.z});
    }
    return hit.has_value();
  });
  Points places = meshes_->meshes().rows.subset(chosen);
  set_vectors(places, Field::x, positions);
  return {std::move(rows), std::move(places)};
}

}  // namespace croft::nodes
