#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "croft/core/error.hpp"

namespace croft {

/// A value for each of some steps, so that work on a small part of a large plan costs no more than that part.
template <class T>
class ByStep {
 public:
  /// `steps` must be in order.
  explicit ByStep(std::vector<std::size_t> steps) : steps_(std::move(steps)), values_(steps_.size()) {}

  const std::vector<std::size_t>& steps() const { return steps_; }
  T& operator[](std::size_t step) { return values_[place_of(step)]; }
  const T& operator[](std::size_t step) const { return values_[place_of(step)]; }

 private:
  std::size_t place_of(std::size_t step) const {
    const auto found = std::ranges::lower_bound(steps_, step);
    ensure(found != steps_.end() && *found == step, "only the steps behind a demand are worked on");
    return static_cast<std::size_t>(found - steps_.begin());
  }

  std::vector<std::size_t> steps_;
  std::vector<T> values_;
};

}  // namespace croft
