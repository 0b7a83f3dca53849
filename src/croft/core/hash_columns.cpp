#include "croft/core/hash_columns.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/core/hash_columns.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

void random_bits_kernel(Random random, std::span<const std::uint64_t> ids, std::uint64_t* out) {
  const Words words;
  for_each_vector(words, ids.size(), [&](auto step) HWY_ATTR {
    step.store(words, mix_lanes(hn::Xor(step.load(words, ids.data()), hn::Set(words, random.key))), out);
  });
}

void random_numbers_kernel(Random random, std::span<const std::uint64_t> ids, Range range, double* out) {
  const Words words;
  const Doubles d;
  for_each_vector(words, ids.size(), [&](auto step) HWY_ATTR {
    const auto fraction = fraction_lanes(mix_lanes(hn::Xor(step.load(words, ids.data()), hn::Set(words, random.key))));
    step.store(d, hn::Add(hn::Set(d, range.low + 0.0), hn::Mul(hn::Set(d, range.high - range.low), fraction)), out);
  });
}

HWY_INLINE WordLanes folded(WordLanes hash, DoubleLanes value) {
  // Numbers often differ only in their top bits, which a product alone would never carry down.
  WordLanes bits = hn::Xor(hash, hn::BitCast(Words(), value));
  bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<32>(bits)), hn::Set(Words(), kMixFirst));
  return hn::Xor(bits, hn::ShiftRight<29>(bits));
}

void fold_column_kernel(std::span<std::uint64_t> hashes, const double* values) {
  for_each_vector(Words(), hashes.size(), [&](auto step) HWY_ATTR {
    step.store(Words(), folded(step.load(Words(), hashes.data()), step.load(Doubles(), values)), hashes.data());
  });
}

void fold_constant_kernel(std::span<std::uint64_t> hashes, double value) {
  for_each_vector(Words(), hashes.size(), [&](auto step) HWY_ATTR {
    step.store(Words(), folded(step.load(Words(), hashes.data()), hn::Set(Doubles(), value)), hashes.data());
  });
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include <numeric>

namespace croft {

HWY_EXPORT(random_bits_kernel);
HWY_EXPORT(random_numbers_kernel);
HWY_EXPORT(fold_column_kernel);
HWY_EXPORT(fold_constant_kernel);

Buffer<std::uint64_t> random_bits(Random random, std::span<const std::uint64_t> ids) {
  Buffer<std::uint64_t> bits(ids.size());
  HWY_DYNAMIC_DISPATCH(random_bits_kernel)(random, ids, bits.data());
  return bits;
}

Buffer<double> random_numbers(Random random, std::span<const std::uint64_t> ids, Range range) {
  Buffer<double> numbers(ids.size());
  HWY_DYNAMIC_DISPATCH(random_numbers_kernel)(random, ids, range, numbers.data());
  return numbers;
}

void fold_column(std::span<std::uint64_t> hashes, std::span<const double> values) {
  HWY_DYNAMIC_DISPATCH(fold_column_kernel)(hashes, values.data());
}

void fold_constant(std::span<std::uint64_t> hashes, double value) {
  HWY_DYNAMIC_DISPATCH(fold_constant_kernel)(hashes, value);
}

std::uint64_t sum_of_bits(Random random, std::span<const std::uint64_t> hashes) {
  const Buffer<std::uint64_t> bits = random_bits(random, hashes);
  return std::reduce(bits.begin(), bits.end());
}

}  // namespace croft
#endif
