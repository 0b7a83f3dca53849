#include "croft/algorithms/points/cover.hpp"

#include <algorithm>
#include <memory>

#include "croft/algorithms/curves/curve_index.hpp"
#include "croft/algorithms/mesh/mesh_index.hpp"
#include "croft/algorithms/points/box_distance.hpp"

namespace croft {
namespace {

// These two give the gap from a place or a box to their volumes: negative inside, and at most `limit`.

class CurveGaps {
 public:
  CurveGaps(Curves curves, const CoverRules& rules) : index_(std::move(curves)), rules_(rules) {}

  Metres from(Vec3 place, Metres limit) const {
    if (!rules_.fill || !index_.areas().contains(place.plan())) {
      return index_.corridor_distance(place.plan(), limit);
    }
    const Metres depth = rules_.margin < 0 ? index_.areas().edge_distance(place.plan(), -rules_.margin) : 0;
    return std::min(-depth, rules_.margin < 0 ? index_.corridor_distance(place.plan(), limit) : 0);
  }

  // A box whose centre is outside an area can only get in across its outline.
  Metres from(const TurnedBox& box, Metres limit) const {
    Metres gap = from(box.center, limit);
    if (gap <= rules_.margin) {
      return gap;
    }
    for (const auto& segment : index_.segments_near(plan_of(box.hull(Measure::in_plan)).grown(gap))) {
      const Metres width = width_towards(segment, box.center.plan());
      const Metres worthwhile = gap + width;
      const Metres distance =
          distance_between(box, {segment.from, segment.to, segment.to}, Measure::in_plan, worthwhile);
      gap = distance < worthwhile ? distance - width : gap;
    }
    return gap;
  }

 private:
  Metres width_towards(const CurveIndex::Segment& segment, Vec2 place) const {
    const Path& path = index_.curves()[segment.curve].paths[segment.path];
    const Vec2 along = (segment.to - segment.from).plan();
    const Vec2 aside = place - segment.from.plan();
    const double fraction = dot(along, along) > 0 ? std::clamp(dot(aside, along) / dot(along, along), 0.0, 1.0) : 0;
    const auto side = cross(along, aside) > 0 ? &PathVertex::left_width : &PathVertex::right_width;
    return Range{path.vertices[segment.segment].*side, path.vertices[path.after(segment.segment)].*side}.at(fraction);
  }

  CurveIndex index_;
  CoverRules rules_;
};

class MeshGaps {
 public:
  MeshGaps(const Meshes& meshes, const CoverRules& rules) : index_(measured(meshes, rules.measure)), rules_(rules) {}

  Metres from(Vec3 place, Metres limit) const {
    const bool inside = rules_.measure == Measure::in_space && index_.contains(place);
    const Metres sought = inside ? std::max(-rules_.margin, 0.0) : limit;
    const auto hit = index_.nearest(measured(place, rules_.measure), sought);
    return (hit ? hit->distance : sought) * (inside ? -1 : 1);
  }

  Metres from(const TurnedBox& box, Metres limit) const {
    Metres gap = from(box.center, limit);
    if (gap > rules_.margin) {
      index_.faces_touching(grown(box.hull(rules_.measure), gap), [&](std::uint32_t mesh, std::uint32_t face) {
        gap = distance_between(box, index_.meshes()[mesh].face(face), rules_.measure, gap);
      });
    }
    return gap;
  }

 private:
  MeshIndex index_;
  CoverRules rules_;
};

double cover_at_gap(Metres gap, const CoverRules& rules) {
  const Metres beyond = gap - rules.margin;
  if (beyond <= kOnFace) {
    return 1;
  }
  return beyond < rules.falloff ? 1 - beyond / rules.falloff : 0;
}

template <class Gaps>
Cover cover_from(const std::shared_ptr<const Gaps>& gaps, const CoverRules& rules) {
  return [gaps, rules](const Points& points) {
    // Past where cover ends.
    const Metres limit = std::max(rules.margin + rules.falloff, 0.0) + 4 * kOnFace;
    Buffer<double> covers(points.size);
    for (std::size_t row = 0; row < points.size; ++row) {
      // Bounds are shrunk by a hair, so that those which only touch a volume are outside it.
      covers[row] = cover_at_gap(rules.whole_bounds ? gaps->from(TurnedBox::of(points, row, -8 * kOnFace), limit)
                                                    : gaps->from(points.position(row), limit),
                                 rules);
    }
    return covers;
  };
}

}  // namespace

Buffer<double> cover_by_points(const Points& volumes, const Points& points, const CoverRules& rules) {
  std::vector<TurnedBox> boxes(volumes.size);
  std::vector<Box> hulls(volumes.size);
  for (std::size_t row = 0; row < volumes.size; ++row) {
    boxes[row] = TurnedBox::of(volumes, row, rules.margin);
    hulls[row] = boxes[row].hull(rules.measure);
  }
  const SpaceTree tree(hulls);
  const auto cover_of = [&](const auto& probe, const Box& hull) {
    double cover = 0;
    tree.search_near(hull, [&](std::uint32_t volume) {
      if (const double density = volumes[Field::density][volume]; density > cover && touch(hulls[volume], hull)) {
        const double depth = depth_in(boxes[volume], probe, rules.measure);
        cover = std::max(cover, density * density_share(depth, volumes[Field::steepness][volume]));
      }
      return cover >= 1;
    });
    return cover;
  };
  Buffer<double> covers(points.size);
  for (std::size_t row = 0; row < points.size; ++row) {
    if (rules.whole_bounds) {
      const TurnedBox box = TurnedBox::of(points, row);
      covers[row] = cover_of(box, box.hull(rules.measure));
    } else {
      const Vec3 place = measured(points.position(row), rules.measure);
      covers[row] = cover_of(place, {place, place});
    }
  }
  return covers;
}

Cover cover_by_curves(Curves volumes, const CoverRules& rules) {
  return cover_from(std::make_shared<const CurveGaps>(std::move(volumes), rules), rules);
}

Cover cover_by_meshes(const Meshes& volumes, const CoverRules& rules) {
  return cover_from(std::make_shared<const MeshGaps>(volumes, rules), rules);
}

Meshes measured(const Meshes& meshes, Measure measure) {
  if (measure == Measure::in_space) {
    return meshes;
  }
  ShapesMaker<Mesh> flat(meshes.rows);
  for (std::size_t index = 0; index < meshes.size(); ++index) {
    Mesh mesh = meshes[index];
    for (Vec3& position : mesh.positions) {
      position.z = 0;
    }
    flat.add(std::move(mesh), index);
  }
  return flat.finish();
}

}  // namespace croft
