#include "croft/algorithms/booleans/carving.hpp"

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/booleans/near_boxes.hpp"
#include "croft/algorithms/mesh/triangle_queries.hpp"

namespace croft::booleans {
namespace {

// A plane to cut by. A face that reaches no further past it than `slack` only touches it.
struct Blade {
  Plane plane;
  Ruler ruler;
  Metres slack = 0;

  Lies meets(std::span<const Vec3> corners) const {
    bool front = false;
    bool back = false;
    for (const Vec3 corner : corners) {
      const Metres height = ruler(corner);
      front = front || height > slack;
      back = back || height < -slack;
    }
    if (front == back) {
      return front ? Lies::across : Lies::on;
    }
    return front ? Lies::in_front : Lies::behind;
  }
};

// What lies in one cell of a triangle of the surface.
struct Scrap {
  std::uint32_t facet = 0;
  std::vector<Vec3> corners;
};
using Scraps = std::vector<Scrap>;

void cut_scrap(const Scrap& scrap, const Blade& blade, Scrap& front, Scrap& back) {
  front.facet = back.facet = scrap.facet;
  Vec3 from = scrap.corners.back();
  for (const Vec3 to : scrap.corners) {
    const Metres before = blade.ruler(from);
    const Metres height = blade.ruler(to);
    if (before * height < 0) {
      front.corners.push_back(lerp(from, to, before / (before - height)));
      back.corners.push_back(front.corners.back());
    }
    if (height >= 0) {
      front.corners.push_back(to);
    }
    if (height <= 0) {
      back.corners.push_back(to);
    }
    from = to;
  }
}

// Nothing, and the cell as it was, if the plane misses it. Otherwise the cell keeps what is behind.
Shard cut_cell(Cell& cell, const Plane& plane, const Box& box, Cell& front) {
  Shard cut = section_of(plane, box);
  for (const Shard& side : cell) {
    if (coincide(side.plane, plane)) {
      return {};
    }
    trim(cut, side.plane);
  }
  if (cut.empty()) {
    return {};
  }
  for (Shard& side : cell) {
    const Lies lies = compare(side, plane);
    if (lies == Lies::across) {
      front.push_back(part_behind(side, -plane));
      side = part_behind(side, plane);
    } else if (lies == Lies::in_front) {
      front.push_back(std::exchange(side, {}));
    }
  }
  std::erase_if(cell, [](const Shard& side) { return side.empty(); });
  cell.push_back(cut);
  front.push_back(turned_over(cut));
  return cut;
}

// The operand's triangles, with their corners drawn onto the snapped planes.
std::vector<Triangle> snapped_triangles(const Operand& operand, std::span<Blade> blades, Scraps& scraps) {
  std::vector<Vec3> places = operand.solid->vertices;
  std::vector<std::uint32_t> corners;
  std::vector<std::uint32_t> facets;
  for (std::uint32_t facet = 0; facet < operand.facets.size(); ++facet) {
    for (const std::uint32_t face : operand.facets[facet].faces) {
      fill_face(*operand.solid, operand.solid->faces[face], corners);
    }
    facets.resize(corners.size(), facet);
  }
  // One pass is enough where faces are square to each other.
  for (int pass = 0; pass < 4; ++pass) {
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
      const Ruler& ruler = blades[facets[corner]].ruler;
      Vec3& place = places[corners[corner]];
      place = place - ruler.normal * ruler(place);
    }
  }
  std::vector<Triangle> triangles;
  for (std::size_t corner = 0; corner < corners.size(); corner += 3) {
    const Triangle triangle{places[corners[corner]], places[corners[corner + 1]], places[corners[corner + 2]]};
    triangles.push_back(triangle);
    scraps.push_back({facets[corner], {triangle.begin(), triangle.end()}});
    Blade& blade = blades[facets[corner]];
    for (const Vec3 place : triangle) {
      blade.slack = std::max(blade.slack, std::abs(blade.ruler(place)));
    }
  }
  return triangles;
}

class Carver {
 public:
  Carver(const Operand& operand, std::span<const Plane> planes, CarveFor purpose)
      : box_(operand.box), purpose_(purpose), noise_(1e-7 + 2e-15 * radius_of(box_)) {
    for (const Plane& plane : planes) {
      blades_.push_back({plane, Ruler(plane)});
    }
    Scraps scraps;
    triangles_ = snapped_triangles(operand, blades_, scraps);
    near_.emplace(triangles_.size(), [&](std::size_t index) { return bounds_of(triangles_[index]); });
    for (Blade& blade : blades_) {
      blade.slack = 1.5 * blade.slack + noise_;
    }
    // The box is part of the solid's definition, so that it is closed even if a sharp edge has moved out of it.
    const Cell whole = cell_of(box_);
    std::int32_t root = carve(whole, std::move(scraps));
    for (const Shard& side : whole) {
      root = add_node(side, Partition::kOutside, root);
    }
    carving_.partition.root = root;
  }

  Carving finish() { return std::move(carving_); }

 private:
  std::int32_t add_node(Shard cut, std::int32_t front, std::int32_t back) {
    if (front == back) {
      return front;
    }
    carving_.partition.nodes.push_back({cut.plane, front, back});
    carving_.cuts.push_back(std::move(cut));
    return static_cast<std::int32_t>(carving_.cuts.size() - 1);
  }

  // Only the side with fewer scraps is carved by recursion, since a round shape gives as many levels as it has faces.
  std::int32_t carve(Cell cell, Scraps scraps) {
    struct Level {
      Shard cut;
      std::int32_t front;
    };
    std::vector<Level> levels;
    while (!scraps.empty()) {
      auto [blade, is_facet] = choose(scraps, false);
      Cell front_cell;
      Shard cut = cut_cell(cell, blade.plane, box_, front_cell);
      if (cut.empty() && !is_facet) {
        blade = choose(scraps, true).first;
        cut = cut_cell(cell, blade.plane, box_, front_cell);
      }
      if (cut.empty()) {
        std::erase_if(scraps, [&](const Scrap& scrap) { return coincide(blades_[scrap.facet].plane, blade.plane); });
        continue;
      }
      Scraps front = take_front(scraps, blade);
      if (front.size() > scraps.size()) {
        std::swap(front, scraps);
        std::swap(front_cell, cell);
        cut = turned_over(cut);
      }
      levels.push_back({std::move(cut), carve(std::move(front_cell), std::move(front))});
    }
    std::int32_t node = leaf(std::move(cell));
    for (; !levels.empty(); levels.pop_back()) {
      node = add_node(std::move(levels.back().cut), levels.back().front, node);
    }
    return node;
  }

  Lies lies(const Scrap& scrap, const Blade& blade) const {
    return coincide(blades_[scrap.facet].plane, blade.plane) ? Lies::on : blade.meets(scrap.corners);
  }

  Scraps take_front(Scraps& scraps, const Blade& blade) const {
    Scraps front;
    Scraps back;
    for (Scrap& scrap : scraps) {
      const Lies where = lies(scrap, blade);
      if (where == Lies::across) {
        cut_scrap(scrap, blade, front.emplace_back(), back.emplace_back());
      } else if (where != Lies::on) {
        (where == Lies::in_front ? front : back).push_back(std::move(scrap));
      }
    }
    scraps = std::move(back);
    return front;
  }

  double cost_of(const Scraps& scraps, const Blade& blade) const {
    std::array<double, 4> counts{};
    for (const Scrap& scrap : scraps) {
      ++counts[static_cast<std::size_t>(lies(scrap, blade))];
    }
    const auto [on, front, back, across] = counts;
    if (purpose_ == CarveFor::cells && scraps.size() < kManyScraps) {
      // A plane with nothing on one side adds no cell, and one that holds much of the surface saves later cuts.
      return (front + across == 0 || back + across == 0 ? 0 : static_cast<double>(scraps.size()) + across) - on;
    }
    return (front + across) * (front + across) + (back + across) * (back + across);
  }

  // The best of some facets, and of planes square to the axes, which alone can halve a round shape.
  std::pair<Blade, bool> choose(const Scraps& scraps, bool facets_only) const {
    std::pair best{blades_[scraps[0].facet], true};
    double least = kInfinity;
    const auto consider = [&](const Blade& blade, bool is_facet) {
      if (const double cost = cost_of(scraps, blade); cost < least) {
        least = cost;
        best = {blade, is_facet};
      }
    };
    const std::size_t tries = std::min<std::size_t>(scraps.size(), purpose_ == CarveFor::cells ? 24 : 5);
    for (std::size_t attempt = 0; attempt < tries; ++attempt) {
      consider(blades_[scraps[attempt * scraps.size() / tries].facet], true);
    }
    if (facets_only || scraps.size() < (purpose_ == CarveFor::cells ? kManyScraps : 24)) {
      return best;
    }
    // It must gain much, since it adds no face.
    least *= 0.8;
    std::vector<Metres> middles(scraps.size());
    for (int axis = 0; axis < 3; ++axis) {
      std::ranges::transform(scraps, middles.begin(), [&](const Scrap& scrap) {
        return lerp(scrap.corners[0], lerp(scrap.corners[1], scrap.corners[2], 0.5), 0.6).*kAxes[axis];
      });
      const auto median = middles.begin() + std::ssize(middles) / 2;
      std::ranges::nth_element(middles, median);
      // Off the median, which may be the place of a face.
      const Plane plane = axis_plane(axis, *median + 7.3 * kFlushDistance);
      consider({plane, Ruler(plane), noise_}, false);
    }
    return best;
  }

  std::int32_t leaf(Cell cell) {
    // Unevenly weighted, so that in a regular shape it is not straight under an edge.
    Vec3 place = cell[0].middle();
    for (std::size_t side = 1; side < cell.size(); ++side) {
      place = lerp(place, cell[side].middle(), 1 / (static_cast<double>(side) + 1.137));
    }
    int winding = 0;
    near_->touching({place, {place.x, place.y, kInfinity}},
                    [&](std::uint32_t triangle) { winding += crossing_above(triangles_[triangle], place); });
    if (winding > 0 && purpose_ == CarveFor::cells) {
      carving_.cells.push_back(std::move(cell));
    }
    return winding > 0 ? Partition::kInside : Partition::kOutside;
  }

  static constexpr std::size_t kManyScraps = 2000;

  Box box_;
  CarveFor purpose_;
  Metres noise_;
  std::vector<Blade> blades_;
  std::vector<Triangle> triangles_;
  std::optional<NearBoxes> near_;
  Carving carving_;
};

}  // namespace

Carving carve(const Operand& operand, std::span<const Plane> planes, CarveFor purpose) {
  return Carver(operand, planes, purpose).finish();
}

}  // namespace croft::booleans
