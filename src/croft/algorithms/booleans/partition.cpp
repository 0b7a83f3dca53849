#include "croft/algorithms/booleans/partition.hpp"

#include "croft/algorithms/booleans/carving.hpp"
#include "croft/algorithms/booleans/sheet_materials.hpp"

namespace croft::booleans {
namespace {

std::optional<SnappedSolid> snapped_convex(const Operand& operand, std::span<const Plane> planes) {
  SnappedSolid snapped;
  std::vector<Partition::Node>& nodes = snapped.partition.nodes;
  nodes.reserve(planes.size());
  for (std::size_t facet = 0; facet < planes.size(); ++facet) {
    // A small facet that has been tilted may now cut far into the solid.
    const bool moved = planes[facet] != operand.facets[facet].plane;
    if (moved &&
        (std::ranges::count(planes, planes[facet]) > 1 || !operand.is_behind(planes[facet], 2 * kFlushDistance))) {
      return std::nullopt;
    }
    nodes.push_back({planes[facet], Partition::kOutside, static_cast<std::int32_t>(facet + 1)});
  }
  std::optional<Cell> cell = cell_behind(planes, operand.box);
  if (!cell || cell->empty()) {
    return std::nullopt;
  }
  nodes.back().back = Partition::kInside;
  snapped.partition.root = 0;
  snapped.sheets.reserve(cell->size());
  for (Shard& side : *cell) {
    const Facet& facet = operand.facets[std::ranges::find(planes, side.plane) - planes.begin()];
    snapped.sheets.push_back({std::move(side), operand.solid->faces[facet.faces[0]].material});
  }
  return snapped;
}

}  // namespace

void Partition::divide(Shard shard, std::int32_t front, std::int32_t back, std::vector<Part>& parts) const {
  while (front >= 0 || back >= 0) {
    const std::int32_t at = front >= 0 ? front : back;
    const Node& node = nodes[at];
    const auto past = [&](std::int32_t from, bool forwards) {
      const std::int32_t child = forwards ? node.front : node.back;
      return from == at ? child : from;
    };
    const Lies lies = compare(shard, node.plane);
    if (lies == Lies::across) {
      const auto first = std::ssize(parts);
      divide(part_behind(shard, -node.plane), past(front, true), past(back, true), parts);
      divide(part_behind(shard, node.plane), past(front, false), past(back, false), parts);
      // A cut that told nothing apart is undone.
      if (std::ssize(parts) == first + 2 && parts[first].in_front == parts.back().in_front &&
          parts[first].behind == parts.back().behind) {
        parts.pop_back();
        parts.back().shard = std::move(shard);
      }
      return;
    }
    const bool forwards = lies == Lies::on ? shard.plane == node.plane : lies == Lies::in_front;
    front = past(front, forwards);
    back = past(back, lies == Lies::on ? !forwards : forwards);
  }
  parts.push_back({std::move(shard), front == kInside, back == kInside});
}

SnappedSolid snapped_solid(const Operand& operand, std::span<const Plane> planes) {
  if (operand.facets.empty()) {
    return {};
  }
  if (std::optional<SnappedSolid> convex = operand.simple ? snapped_convex(operand, planes) : std::nullopt) {
    return *std::move(convex);
  }
  Carving carving = carve(operand, planes, CarveFor::queries);
  std::vector<Shard> surface;
  std::vector<Partition::Part> parts;
  for (std::size_t at = 0; at < carving.cuts.size(); ++at) {
    const Partition::Node& node = carving.partition.nodes[at];
    parts.clear();
    carving.partition.divide(std::move(carving.cuts[at]), node.front, node.back, parts);
    for (Partition::Part& part : parts) {
      if (part.in_front != part.behind) {
        surface.push_back(part.behind ? std::move(part.shard) : turned_over(part.shard));
      }
    }
  }
  return {std::move(carving.partition), with_materials(std::move(surface), operand, planes)};
}

}  // namespace croft::booleans
