#include "croft/graph/local_content.hpp"

#include <algorithm>
#include <memory>
#include <mutex>

#include "croft/algorithms/points/space_tree.hpp"
#include "croft/data/curve.hpp"
#include "croft/data/mesh.hpp"

namespace croft {
namespace {

// Boxes in plan, each with a hash.
class HashedBoxes {
 public:
  HashedBoxes(std::vector<Box> boxes, std::vector<std::uint64_t> hashes)
      : boxes_(std::move(boxes)), hashes_(std::move(hashes)), tree_(boxes_) {}

  void touching(const Region& region, const std::function<void(std::uint32_t)>& see) const {
    const auto touches = [&](const Box& box) {
      return box.max.x >= region.west && box.min.x <= region.east && box.max.y >= region.south &&
             box.min.y <= region.north;
    };
    tree_.search([&](std::uint32_t node) { return touches(tree_.nodes()[node].box); },
                 [&](std::uint32_t row) {
                   if (touches(boxes_[row])) {
                     see(row);
                   }
                   return false;
                 });
  }
  std::uint64_t sum(const Region& region) const {
    std::uint64_t total = 0;
    touching(region, [&](std::uint32_t row) { total += hashes_[row]; });
    return total;
  }

 private:
  std::vector<Box> boxes_;
  std::vector<std::uint64_t> hashes_;
  SpaceTree tree_;
};

// Builds what `make` returns at its first use, since a build without caches never asks.
template <class Make>
ContentIn lazily(Make make) {
  struct State {
    std::once_flag once;
    ContentIn content;
  };
  return [make, state = std::make_shared<State>()](const Region& places) {
    std::call_once(state->once, [&] { state->content = make(); });
    return state->content(places);
  };
}

Box corridor_of(const PathVertex& vertex) {
  const Metres width = std::max(vertex.left_width, vertex.right_width);
  return {vertex.position - Vec3{width, width, 0}, vertex.position + Vec3{width, width, 0}};
}

Box corridor_of(const Path& path, std::size_t segment) {
  Box box = corridor_of(path.vertices[segment]);
  const Box next = corridor_of(path.vertices[path.after(segment)]);
  box.include(next.min);
  box.include(next.max);
  return box;
}

Box plan_bounds(const Curve& curve) {
  Box box = corridor_of(curve.paths[0], 0);
  for (const Path& path : curve.paths) {
    for (const PathVertex& vertex : path.vertices) {
      box.include(corridor_of(vertex).min);
      box.include(corridor_of(vertex).max);
    }
  }
  return box;
}

Box plan_bounds(const Mesh& mesh) { return bounds_of(mesh); }

std::uint64_t hash_of_row(const Points& rows, std::size_t row) {
  return combine(rows.ids[row], content_hash(rows.attributes, row));
}

// With the vertex before and the one after, which shape its ends.
std::uint64_t hash_of_segment(std::uint64_t hash, const Path& path, std::size_t segment) {
  const std::size_t count = path.vertices.size();
  for (std::size_t place = segment + count - 1; place <= segment + count + 2; ++place) {
    if (!path.closed && place / count != 1) {
      hash = combine(hash, 0);
      continue;
    }
    const PathVertex& vertex = path.vertices[place % count];
    for (const double number : {vertex.position.x, vertex.position.y, vertex.position.z, vertex.left_width,
                                vertex.right_width, vertex.roll}) {
      hash = combine_number(hash, number);
    }
    hash = combine(combine(hash, vertex.control), content_hash(path.attributes, place % count));
    hash = combine(hash, (vertex.corner ? 1 : 0) + (path.closed ? 2 : 0));
  }
  return hash;
}

// How often each outline winds round the place.
std::uint64_t windings_round(const Curve& curve, Vec2 place) {
  std::uint64_t hash = 0;
  for (std::size_t index = 0; index < curve.paths.size(); ++index) {
    const Path& path = curve.paths[index];
    int turns = 0;
    for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
      const Vec2 from = path.vertices[segment].position.plan() - place;
      const Vec2 to = path.vertices[path.after(segment)].position.plan() - place;
      if ((from.y > 0) != (to.y > 0) && (from.x * to.y - from.y * to.x > 0) == (to.y > 0)) {
        turns += to.y > 0 ? 1 : -1;
      }
    }
    hash += turns != 0 ? combine(index, static_cast<std::uint64_t>(turns)) : 0;
  }
  return hash;
}

template <class Shape>
HashedBoxes hashed_shapes(const Shapes<Shape>& shapes) {
  std::vector<Box> boxes(shapes.size());
  std::vector<std::uint64_t> hashes(shapes.size());
  for (std::size_t row = 0; row < shapes.size(); ++row) {
    boxes[row] = plan_bounds(shapes[row]);
    hashes[row] = combine(hash_of_row(shapes.rows, row), content_hash(shapes[row]));
  }
  return {std::move(boxes), std::move(hashes)};
}

HashedBoxes hashed_segments(const Curves& curves) {
  std::vector<Box> boxes;
  std::vector<std::uint64_t> hashes;
  for (std::size_t row = 0; row < curves.size(); ++row) {
    std::uint64_t hash = hash_of_row(curves.rows, row);
    for (const Path& path : curves[row].paths) {
      hash = mix(hash + 1);
      for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
        boxes.push_back(corridor_of(path, segment));
        hashes.push_back(hash_of_segment(hash, path, segment));
      }
    }
  }
  return {std::move(boxes), std::move(hashes)};
}

template <class Shape>
ContentIn whole_shapes(const Shapes<Shape>& shapes, Metres reach) {
  return lazily([=]() -> ContentIn {
    return [boxes = hashed_shapes(shapes), reach](const Region& places) { return boxes.sum(places.grown(reach)); };
  });
}

}  // namespace

ContentIn segments_within(Curves curves, Metres reach) {
  return lazily([curves = std::move(curves), reach]() -> ContentIn {
    return [=, segments = hashed_segments(curves), whole = hashed_shapes(curves)](const Region& places) {
      std::uint64_t hash = segments.sum(places.grown(reach));
      // With the segments that touch the region, one corner settles which of its places are inside.
      whole.touching(places, [&](std::uint32_t row) {
        const std::uint64_t inside =
            curves[row].closed() ? windings_round(curves[row], {places.west, places.south}) : 0;
        hash += inside != 0 ? combine(hash_of_row(curves.rows, row), inside) : 0;
      });
      return hash;
    };
  });
}

ContentIn shapes_within(const Curves& curves, Metres reach) { return whole_shapes(curves, reach); }
ContentIn shapes_within(const Meshes& meshes, Metres reach) { return whole_shapes(meshes, reach); }

}  // namespace croft
