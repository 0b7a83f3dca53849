#pragma once

#include <span>
#include <vector>

#include "croft/engine/products.hpp"

namespace croft::farm {

struct Batch {
  Window squares;
  double cost = 0;
};

/// Cuts the squares into that many rectangles of about equal cost, or fewer where a rectangle is one square. `costs`
/// has a number above 0 for each square, by rows from the south.
std::vector<Batch> balanced_batches(const Window& squares, std::span<const double> costs, std::size_t count);

/// The cells of a grid whose south-west corners lie in `some` of the squares. Those beyond `all` go to the nearest.
Window cells_in(const Grid& grid, const Window& some, const Window& all);

}  // namespace croft::farm
