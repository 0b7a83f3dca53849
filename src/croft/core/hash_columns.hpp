#pragma once

#include <cstdint>
#include <span>

#include "croft/core/buffer.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/vectors.hpp"

namespace croft {

/// `random.bits(id)` for each id. No two ids give the same bits, so this also derives new ids from old ones.
Buffer<std::uint64_t> random_bits(Random random, std::span<const std::uint64_t> ids);

/// `range.at(random.fraction(id))` for each id.
Buffer<double> random_numbers(Random random, std::span<const std::uint64_t> ids, Range range = {0, 1});

/// Folds each value's bits into the hash of its row. Finish each hash with `mix`.
void fold_column(std::span<std::uint64_t> hashes, std::span<const double> values);

/// The same as `fold_column` with that value in every row.
void fold_constant(std::span<std::uint64_t> hashes, double value);

/// The wrapping sum of `random.bits(hash)`.
std::uint64_t sum_of_bits(Random random, std::span<const std::uint64_t> hashes);

}  // namespace croft
