#include "croft/server/tools/blocks/block_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/world/blocks/block_tables.hpp"

namespace croft::server {
namespace {

constexpr Range kReshapingDistances{-1e6, 1e6}, kReshapingWidths{0.001, 1e6};

double number_within(const Json& json, std::string_view noun, Range limits) {
  const auto number = json.get<double>();
  if (number < limits.low || number > limits.high) {
    throw Error(fmt::format("the {} is {}; give one from {} to {}", noun, number, limits.low, limits.high));
  }
  return number;
}

std::uint32_t part_number_from(const Json& json) {
  return static_cast<std::uint32_t>(number_within(json, "number of a part", {0, 1e9}));
}

Solid resized(const Solid& solid, Vec3 size) {
  const Vec3 was = bounds_of(solid).size();
  if (std::min({size.x, size.y, size.z}) < kReshapingWidths.low) {
    throw Error(fmt::format("it must be at least {} m each way; give a larger size", kReshapingWidths.low));
  }
  return scale_parts(solid, {}, {size.x / was.x, size.y / was.y, size.z / was.z});
}

Solid sliced_by(const Json& command, const Solid& solid, const Selection& parts, const Affine& placement) {
  constexpr auto kSides = std::to_array<std::string_view>({"both", "front", "back"});
  const SlicePlane plane = parts.edges.empty()
                               ? SlicePlane{way_within(placement, vec3_from(command.at("through")) - placement.shift),
                                            way_within(placement, vec3_from(command.at("normal")))}
                               : bisector_of(solid, parts.edges[0]);
  return slice_solid(solid, plane,
                     static_cast<SliceKeep>(word_from(command.value("keep", Json("both")), "side", kSides)));
}

}  // namespace

BlockShape block_shape_from(const Json& command) {
  BlockShape shape{.kind = static_cast<BlockShape::Kind>(word_from(command.at("shape"), "shape", BlockShape::kNames)),
                   .size = vec3_from(command.at("size"))};
  if (command.contains("sides")) {
    shape.sides = static_cast<int>(number_within(command["sides"], "number of sides", {3, BlockShape::kMostSides}));
  }
  return shape;
}

BooleanOperation block_mode_from(const Json& mode) {
  return static_cast<BooleanOperation>(word_from(mode, "mode", kBlockModes));
}

Selection block_parts_from(const Json& command) {
  Selection parts;
  std::ranges::transform(command.value("vertices", Json::array()), std::back_inserter(parts.vertices),
                         part_number_from);
  std::ranges::transform(command.value("faces", Json::array()), std::back_inserter(parts.faces), part_number_from);
  for (const Json& edge : command.value("edges", Json::array())) {
    parts.edges.push_back({part_number_from(edge.at(0)), part_number_from(edge.at(1))});
  }
  return parts;
}

Solid reshaped_by(const Json& command, const Solid& solid, const Affine& placement) {
  enum class Edit { move, resize, push, extrude, inset, bevel, slice, merge };
  constexpr auto kEdits =
      std::to_array<std::string_view>({"move", "resize", "push", "extrude", "inset", "bevel", "slice", "merge"});
  const Selection parts = block_parts_from(command);
  const auto distance = [&] { return number_within(command.at("amount"), "distance", kReshapingDistances); };
  const auto width = [&] { return number_within(command.at("amount"), "width", kReshapingWidths); };
  switch (static_cast<Edit>(word_from(command.at("edit"), "edit", kEdits))) {
    case Edit::move:
      return move_parts(solid, parts, way_within(placement, vec3_from(command.at("by"))));
    case Edit::resize:
      return resized(solid, vec3_from(command.at("size")));
    case Edit::push:
      return push_faces(solid, parts, distance());
    case Edit::extrude:
      // A drag passes through where it began.
      return distance() == 0 ? solid : extrude_faces(solid, parts, distance());
    case Edit::inset:
      return inset_faces(solid, parts, width());
    case Edit::bevel:
      return bevel_parts(solid, parts, width());
    case Edit::slice:
      return sliced_by(command, solid, parts, placement);
    default:
      return merge_parts(solid, parts);
  }
}

}  // namespace croft::server
