// Loops for vector kernels. Highway includes this once for each instruction set, which the guard allows.
#if defined(CROFT_CORE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CROFT_CORE_LANES_INL
#undef CROFT_CORE_LANES_INL
#else
#define CROFT_CORE_LANES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "croft/core/hash.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::ScalableTag<double>;
using Words = hn::ScalableTag<std::uint64_t>;
using DoubleLanes = hn::Vec<Doubles>;
using WordLanes = hn::Vec<Words>;

/// Reads and writes a whole vector at one place in parallel arrays.
struct WholeStep {
  std::size_t at;

  template <class D>
  HWY_INLINE hn::Vec<D> load(D d, const hn::TFromD<D>* values) const {
    return hn::LoadU(d, values + at);
  }
  template <class D>
  HWY_INLINE void store(D d, hn::Vec<D> lanes, hn::TFromD<D>* values) const {
    hn::StoreU(lanes, d, values + at);
  }
};

/// The same for the last few values. Spare lanes repeat the last value, so they are as valid as the others.
struct LastStep {
  std::size_t at;
  std::size_t count;

  template <class D>
  HWY_INLINE hn::Vec<D> load(D d, const hn::TFromD<D>* values) const {
    std::array<hn::TFromD<D>, hn::MaxLanes(D())> padded;
    for (std::size_t lane = 0; lane < padded.size(); ++lane) {
      padded[lane] = values[at + std::min(lane, count - 1)];
    }
    return hn::LoadU(d, padded.data());
  }
  template <class D>
  HWY_INLINE void store(D d, hn::Vec<D> lanes, hn::TFromD<D>* values) const {
    std::array<hn::TFromD<D>, hn::MaxLanes(D())> padded;
    hn::StoreU(lanes, d, padded.data());
    std::copy_n(padded.data(), std::min(count, padded.size()), values + at);
  }
};

/// Calls `body(step)` for each vector of `size` values. The last few go through the same code as the rest, so a value's
/// result cannot depend on where a batch ends. Mark the lambda HWY_ATTR.
template <class D, class Body>
HWY_INLINE void for_each_vector(D d, std::size_t size, const Body& body) {
  const std::size_t lanes = hn::Lanes(d);
  std::size_t at = 0;
  for (; at + lanes <= size; at += lanes) {
    body(WholeStep{at});
  }
  if (at < size) {
    body(LastStep{at, size - at});
  }
}

/// `mix`, in each lane.
HWY_INLINE WordLanes mix_lanes(WordLanes bits) {
  bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<30>(bits)), hn::Set(Words(), kMixFirst));
  bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<27>(bits)), hn::Set(Words(), kMixSecond));
  return hn::Xor(bits, hn::ShiftRight<31>(bits));
}

/// `unit_fraction`, in each lane: the bits become the fraction of a number between 1 and 2.
HWY_INLINE DoubleLanes fraction_lanes(WordLanes bits) {
  const DoubleLanes one = hn::Set(Doubles(), 1.0);
  return hn::Sub(hn::Or(hn::BitCast(Doubles(), hn::ShiftRight<12>(bits)), one), one);
}

}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
