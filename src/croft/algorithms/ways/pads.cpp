#include "croft/algorithms/ways/pads.hpp"

#include <numeric>

#include "croft/algorithms/curves/cutting.hpp"
#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/data/mesh.hpp"

namespace croft {
namespace {

struct PadSums {
  double weight = 0, height = 0;
  // What share of the ground no pad has taken.
  double left = 1;
  Metres edge = kInfinity;
};

// The distance of each sample from the outlines, negative inside, and no more than `limit` either way.
std::vector<Metres> distances_from(const Curve& pad, const Window& window, Metres limit) {
  std::vector<Metres> distances(window.size(), limit * limit);
  // Whether an outline crosses its row just before each sample.
  std::vector<bool> crossed(window.size());
  const auto index = [&](std::int64_t i, std::int64_t j) {
    return (j - window.south) * window.width() + i - window.west;
  };
  for (const Path& path : pad.paths) {
    for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
      const Vec2 from = path.vertices[segment].position.plan();
      const Vec2 to = path.vertices[path.after(segment)].position.plan();
      const Window near = Window::around(region_around(from, to).grown(limit), window.spacing);
      for (std::int64_t j = std::max(near.south, window.south); j < std::min(near.north, window.north); ++j) {
        const double y = window.place(j);
        for (std::int64_t i = std::max(near.west, window.west); i < std::min(near.east, window.east); ++i) {
          const Vec2 place{window.place(i), y};
          distances[index(i, j)] =
              std::min(distances[index(i, j)], approach(from - place, to - place).squared_distance);
        }
        if ((from.y > y) != (to.y > y)) {
          const double x = Range{from.x, to.x}.at((y - from.y) / (to.y - from.y));
          if (const std::int64_t next = square_index(x, window.spacing) + 1; next < window.east) {
            crossed[index(std::max(next, window.west), j)].flip();
          }
        }
      }
    }
  }
  bool inside = false;
  for (std::size_t at = 0; at < distances.size(); ++at) {
    inside = (inside && at % window.width() != 0) != crossed[at];
    distances[at] = std::sqrt(distances[at]) * (inside ? -1 : 1);
  }
  return distances;
}

void add_pad(const Curve& pad, const Window& window, const PadStyle& style, std::vector<PadSums>& sums) {
  Box box;
  for (const PathVertex& vertex : pad.paths[0].vertices) {
    box.include(vertex.position);
  }
  const Metres reach = style.reach(window.spacing);
  const Window part = overlap(window, Window::within(plan_of(box).grown(reach), window.spacing));
  if (part.empty()) {
    return;
  }
  sums.resize(window.size());
  const Metres shoulder = kShoulderSamples * window.spacing;
  const Metres bank = std::max(style.bank, 1e-3);
  const std::vector<Metres> distances = distances_from(pad, part, std::max(reach, window.spacing - style.margin));
  const Metres* distance = distances.data();
  for (std::int64_t j = part.south; j < part.north; ++j) {
    for (std::int64_t i = part.west; i < part.east; ++i, ++distance) {
      const double share = fade_out((*distance - style.margin - shoulder) / bank);
      if (share > 0) {
        // What stands on a pad counts for far more than its margin, so a near neighbour does not tilt it.
        const double away = std::max(*distance - shoulder, 0.0) + 0.02 * window.spacing;
        const double weight = share / (away * away * away);
        PadSums& sum = sums[(j - window.south) * window.width() + i - window.west];
        sum = {sum.weight + weight, sum.height + weight * pad.paths[0].vertices[0].position.z, sum.left * (1 - share),
               std::min(sum.edge, *distance - style.margin)};
      }
    }
  }
}

}  // namespace

Curves level_pads(const Curves& curves) {
  ShapesMaker<Curve> maker(curves.rows);
  for (std::size_t index = 0; index < curves.size(); ++index) {
    if (!curves[index].closed()) {
      continue;
    }
    Curve pad = curves[index];
    Path& outline = pad.paths[0];
    const double first = outline.vertices[0].position.z;
    Metres total = 0;
    double rise = 0;
    for (std::size_t segment = 0; segment < outline.segment_count(); ++segment) {
      const Vec3 from = outline.vertices[segment].position;
      const Vec3 to = outline.vertices[outline.after(segment)].position;
      total += length((to - from).plan());
      rise += length((to - from).plan()) * ((from.z + to.z) / 2 - first);
    }
    for (PathVertex& vertex : outline.vertices) {
      vertex.position.z = first + (total > 0 ? rise / total : 0);
    }
    maker.add(std::move(pad), index);
  }
  return maker.finish();
}

Curves pads_under(const Meshes& meshes) {
  ShapesMaker<Curve> maker(meshes.rows);
  for (std::size_t index = 0; index < meshes.size(); ++index) {
    const Mesh& mesh = meshes[index];
    if (mesh.positions.empty()) {
      continue;
    }
    std::vector<Vec2> places(mesh.positions.size());
    std::ranges::transform(mesh.positions, places.begin(), &Vec3::plan);
    const double lowest = bounds_of(mesh).min.z;
    Path outline{.closed = true};
    for (const Vec2 corner : convex_outline(std::move(places))) {
      outline.vertices.push_back({.position = {corner.x, corner.y, lowest}, .control = outline.vertices.size() + 1});
    }
    maker.add({{std::move(outline)}}, index);
  }
  return maker.finish();
}

Earthworks flattened(const Raster& ground, const Curves& pads, const PadStyle& style) {
  const Window& window = ground.window();
  // Sums round by their order.
  std::vector<std::size_t> order(pads.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t pad) { return std::pair(pads.rows.ids[pad], pad); });
  std::vector<PadSums> sums;
  for (const std::size_t pad : order) {
    add_pad(pads[pad], window, style, sums);
  }
  if (sums.empty()) {
    return untouched(ground);
  }
  Earthworks works = ready_for_work(ground);
  const PadSums* sum = sums.data();
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = 0; i < window.width(); ++i, ++sum) {
      if (sum->weight > 0) {
        const double inside = std::clamp(0.5 - sum->edge / window.spacing, 0.0, 1.0);
        float& height = works.height.row(j)[i];
        height = moved_ground(height, sum->height / sum->weight + style.offset, 1 - sum->left, style.moves);
        works.bed.row(j)[i] = static_cast<float>(inside);
        works.banks.row(j)[i] = static_cast<float>((1 - sum->left) * (1 - inside));
      }
    }
  }
  return works;
}

}  // namespace croft
