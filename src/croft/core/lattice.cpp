#include "croft/core/lattice.hpp"

#include <cmath>

namespace croft {
namespace {

std::int64_t first_sample_from(Metres coordinate, Metres spacing) {
  const std::int64_t index = square_index(coordinate, spacing);
  return static_cast<double>(index) * spacing < coordinate ? index + 1 : index;
}

}  // namespace

std::int64_t square_index(Metres coordinate, Metres spacing) {
  // The quotient may round across a whole number. The product decides, since that is where samples are said to lie.
  const double guess = std::floor(coordinate / spacing);
  const auto index = static_cast<std::int64_t>(guess);
  if (guess * spacing > coordinate) {
    return index - 1;
  }
  return (guess + 1) * spacing <= coordinate ? index + 1 : index;
}

Window Window::within(const Region& region, Metres spacing) {
  return {spacing, first_sample_from(region.west, spacing), first_sample_from(region.south, spacing),
          first_sample_from(region.east, spacing), first_sample_from(region.north, spacing)};
}

Window Window::around(const Region& region, Metres spacing) {
  // Here the quotient decides, since that is how sampling finds its square.
  const auto square = [spacing](Metres edge) { return static_cast<std::int64_t>(std::floor(edge / spacing)); };
  return {spacing, square(region.west), square(region.south), square(region.east) + 2, square(region.north) + 2};
}

Window Window::squares(const Region& region, Metres spacing) {
  if (region.empty()) {
    return {spacing};
  }
  return {spacing, square_index(region.west, spacing), square_index(region.south, spacing),
          first_sample_from(region.east, spacing), first_sample_from(region.north, spacing)};
}

}  // namespace croft
