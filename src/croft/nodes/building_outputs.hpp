#pragma once

#include <map>

#include "croft/algorithms/walls/building.hpp"
#include "croft/graph/layout.hpp"

/// Buildings as meshes and curves with attributes.
namespace croft::nodes::building_outputs {

/// The attributes that each sort of shape has, over those of its building's curve.
AttributeTypes room_attributes();
AttributeTypes face_attributes();
AttributeTypes opening_attributes();

/// Values by name. A number stands for a bool or an int as well.
using Facts = std::map<std::string_view, std::variant<double, std::string, Vec3>>;

template <class Shape>
struct Tagged {
  Shape shape;
  /// Distinct within its building, and changed only by moving the shape.
  std::uint64_t id = 0;
  Facts facts;
};

std::vector<Tagged<Mesh>> slab_meshes(std::span<const Slab> slabs, const Material& material);
std::vector<Tagged<Curve>> room_curves(const Building& building);
std::vector<Tagged<Curve>> face_curves(const Building& building);
std::vector<Tagged<Curve>> opening_curves(const Building& building);

/// `buildings` has a row for each list. The shapes take its attributes, and ids derived from its id.
template <class Shape>
Shapes<Shape> gathered(std::vector<std::vector<Tagged<Shape>>> lists, const Points& buildings,
                       const AttributeTypes& types, std::uint64_t salt);

}  // namespace croft::nodes::building_outputs
