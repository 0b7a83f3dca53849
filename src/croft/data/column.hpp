#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "croft/core/buffer.hpp"

namespace croft {

/// Row numbers, to pick or reorder rows by.
using Rows = Buffer<std::uint32_t>;

/// One value for each row: immutable, and shared between copies. A constant column stores one value for any number of
/// rows.
template <class T>
class Column {
 public:
  Column(T constant = {}) : constant_(constant) {}
  Column(Buffer<T> values) : values_(std::move(values)) {}

  bool is_constant() const { return values_.data() == nullptr; }
  T operator[](std::size_t row) const { return is_constant() ? constant_ : values_[row]; }
  /// Empty for a constant column: see `expanded`.
  std::span<const T> values() const { return values_; }
  /// True if the two are one and the same, without comparing their rows.
  bool is(const Column& other) const {
    return values_.data() == other.values_.data() && (!is_constant() || constant_ == other.constant_);
  }

  /// With every row stored, so that `values` can be used.
  Column expanded(std::size_t size) const { return is_constant() ? Column(Buffer<T>(size, constant_)) : *this; }

  Column subset(std::span<const std::uint32_t> rows) const {
    if (is_constant()) {
      return *this;
    }
    Buffer<T> picked(rows.size());
    const T* from = values_.data();
    T* to = picked.data();
#pragma GCC unroll 4
    for (const std::uint32_t row : rows) {
      *to++ = from[row];
    }
    return picked;
  }

 private:
  Buffer<T> values_;
  T constant_{};
};

/// Everything but ids is held as doubles, so expressions and kernels read any column as it is. None is NaN or -0.
using Numbers = Column<double>;
using Ids = Column<std::uint64_t>;

/// The numbers of the rows below `size` for which `keep(row)` is true, in order.
template <class Keep>
Rows rows_where(std::size_t size, const Keep& keep) {
  Rows rows(size);
  std::uint32_t* kept = rows.data();
  std::size_t count = 0;
  for (std::uint32_t row = 0; row < size; ++row) {
    // Without a branch, which random choices would mispredict.
    kept[count] = row;
    count += keep(row) ? 1 : 0;
  }
  rows.shorten(count);
  return rows;
}

}  // namespace croft
