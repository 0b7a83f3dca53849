#pragma once

#include <functional>
#include <optional>
#include <span>

#include "croft/algorithms/blocks/solid_edits.hpp"
#include "croft/graph/node.hpp"

// What the nodes that make or edit solids have in common.

namespace croft::nodes {

inline constexpr Input<Meshes> kSolidsToEdit{"meshes", "Closed meshes.", {.items = Items::each}};
inline constexpr Output<Meshes> kEditedSolids{"meshes",
                                              "The same meshes, flat-shaded, with texture coordinates in metres."};
inline constexpr Param<bool> kMetreGrid{
    "grid", "Draws a metre grid on it, unless it has a `material`.", {.initial = 1}};

/// From `material`, `color`, `roughness`, `surface_tag` and `grid`.
Material greybox_material(const Setup& setup);

/// What `edit` makes of each mesh, given as a solid with its row. One with no faces is left out. Throws an Error that
/// says where, if a mesh is not a sound solid.
Meshes edited_solids(Run& run, const Meshes& meshes, const std::function<Solid(const Solid&, std::size_t)>& edit);

/// A node's `where`, which sees each part of a solid as a point at its middle, with its mesh's attributes and `normal`.
class PartChooser {
 public:
  PartChooser(Setup& setup, const Param<Expression>& where);

  // Each is empty if no part passes.
  Selection vertices(Run& run, const Solid& solid, std::size_t row) const;
  Selection edges(Run& run, const Solid& solid, std::size_t row, const Selection& among) const;
  Selection faces(Run& run, const Solid& solid, std::size_t row) const;

 private:
  std::vector<std::uint32_t> passing(Run& run, std::size_t row, std::span<const Vec3> places,
                                     std::span<const Vec3> normals) const;

  std::optional<Formula> where_;
};

}  // namespace croft::nodes
