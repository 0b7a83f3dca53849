#pragma once

#include <cstddef>
#include <span>

namespace croft {

/// Replaces the samples that are not finite by a smooth skin, stretched from the others and never beyond their range.
/// `samples` are rows of `width`, and at least one must be finite. Returns how many were replaced.
std::size_t fill_voids(std::span<float> samples, std::size_t width);

}  // namespace croft
