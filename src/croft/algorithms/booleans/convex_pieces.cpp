#include "croft/algorithms/booleans/convex_pieces.hpp"

#include "croft/algorithms/booleans/carving.hpp"
#include "croft/algorithms/booleans/near_boxes.hpp"
#include "croft/algorithms/booleans/surface.hpp"

namespace croft {
namespace booleans {
namespace {

Box bounds_of_cell(const Cell& cell) {
  Box box;
  for (const Shard& side : cell) {
    std::ranges::for_each(side.corners, [&](const Shard::Corner& corner) { box.include(corner.near); });
  }
  return grown(box, 10 * kFlushDistance);
}

bool cell_is_behind(const Cell& cell, const Plane& plane) {
  const Ruler ruler(plane);
  return std::ranges::all_of(cell, [&](const Shard& side) {
    return std::ranges::all_of(side.corners, [&](const auto& corner) { return ruler(corner.near) <= kEstimateMargin; });
  });
}

// Their union, if they share a side and each is behind all the other sides of the other.
std::optional<Cell> joined_cells(const Cell& first, const Cell& second) {
  const auto shared =
      std::ranges::find_first_of(first, second, [](const Shard& a, const Shard& b) { return a.plane == -b.plane; });
  if (shared == first.end()) {
    return std::nullopt;
  }
  std::vector<Plane> planes;
  Box box = bounds_of_cell(first);
  for (const auto& [cell, other] : {std::pair{&first, &second}, {&second, &first}}) {
    for (const Shard& side : *cell) {
      if (coincide(side.plane, shared->plane) || std::ranges::count(planes, side.plane) > 0) {
        continue;
      }
      if (!cell_is_behind(*other, side.plane)) {
        return std::nullopt;
      }
      planes.push_back(side.plane);
    }
  }
  box.include(bounds_of_cell(second).min);
  box.include(bounds_of_cell(second).max);
  return cell_behind(planes, box);
}

// Carving cuts right across a cell, so many of its cuts are needless on one side.
void join_cells(std::vector<Cell>& cells) {
  for (std::size_t before = cells.size() + 1; cells.size() < before;) {
    before = cells.size();
    const NearBoxes near(cells.size(), [&](std::size_t cell) { return bounds_of_cell(cells[cell]); });
    std::vector<std::uint32_t> others;
    for (Cell& cell : cells) {
      others.clear();
      near.touching(bounds_of_cell(cell), [&](std::uint32_t other) { others.push_back(other); });
      std::ranges::sort(others);
      for (const std::uint32_t other : others) {
        if (std::optional<Cell> joined = joined_cells(cell, cells[other]); joined && !joined->empty()) {
          cell = *std::move(joined);
          cells[other].clear();
        }
      }
    }
    std::erase_if(cells, [](const Cell& cell) { return cell.empty(); });
  }
}

Solid solid_of_cell(const Cell& cell, const Material& material) {
  Surface surface;
  for (const Shard& side : cell) {
    std::vector<Edge> edges;
    add_edges(side, false, edges);
    surface.add({side.plane, 0}, material, edges);
  }
  return surface.solid();
}

}  // namespace
}  // namespace booleans

std::vector<Solid> convex_pieces(const Solid& solid) {
  using namespace booleans;
  const Operand operand({.solid = {std::shared_ptr<const Solid>(), &solid}});
  std::vector<Plane> planes(operand.facets.size());
  std::ranges::transform(operand.facets, planes.begin(), &Facet::plane);
  if (planes.empty()) {
    return {};
  }
  if (std::ranges::all_of(planes, [&](const Plane& plane) { return operand.is_behind(plane, kFlushDistance / 2); })) {
    return {solid};
  }
  std::vector<Cell> cells = carve(operand, planes, CarveFor::cells).cells;
  join_cells(cells);
  std::vector<Solid> pieces;
  for (const Cell& cell : cells) {
    if (Solid piece = solid_of_cell(cell, operand.solid->materials[0]); !piece.faces.empty()) {
      pieces.push_back(std::move(piece));
    }
  }
  return pieces;
}

}  // namespace croft
