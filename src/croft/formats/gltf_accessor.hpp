#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "croft/formats/gltf_document.hpp"

namespace croft {

/// The elements of an accessor, each of `width` numbers.
struct GltfElements {
  std::size_t width = 1;
  std::vector<double> numbers;

  std::size_t size() const { return numbers.size() / width; }
  const double* operator[](std::size_t element) const { return &numbers[element * width]; }
};

/// Whether a number from an accessor can index a list of `size`. NaN cannot.
constexpr bool is_index(double number, std::size_t size) { return 0 <= number && number < static_cast<double>(size); }

/// Decodes an accessor of any component type: interleaved, sparse or normalised. Its elements must have at least
/// `least_width` numbers, and there must be `count` of them, if that is given.
GltfElements read_accessor(const GltfDocument& document, int index, std::size_t least_width,
                           std::optional<std::size_t> count = {});

}  // namespace croft
