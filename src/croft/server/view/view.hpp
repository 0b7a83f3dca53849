#pragma once

#include <span>
#include <string>
#include <vector>

#include "croft/engine/cell_name.hpp"
#include "croft/server/json.hpp"

namespace croft::server {

/// Which of a node's outputs to show, and how.
struct Inspected {
  std::string wire, shade, item;

  bool operator==(const Inspected&) const = default;
};

/// What a page looks at.
struct View {
  std::uint64_t serial = 0;
  /// Until it has, it is sent no cells.
  bool has_camera = false;
  Vec3 eye, focus;
  std::uint64_t budget = 0;
  Inspected inspected;
  std::string scope;
};

View view_from(const Json& json);

struct WantedCell {
  CellName name;
  bool is_fine = false;
  /// No part of it is nearer to the eye. It is 0 or a power of two, so that it seldom changes.
  Metres range = 0;
};

/// The cells of those grids that a view should have, the most urgent first. Their number does not grow with the world.
/// Grids finer than `main_size` are for small things, and reach less far.
std::vector<WantedCell> cells_for(const View& view, std::span<const Window> grids, Metres main_size);

}  // namespace croft::server
