// Vectors of 32-bit lanes, and the way to them from doubles. Highway includes this once for each instruction set, which
// the guard allows.
#if defined(CROFT_CORE_FLOAT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CROFT_CORE_FLOAT_LANES_INL
#undef CROFT_CORE_FLOAT_LANES_INL
#else
#define CROFT_CORE_FLOAT_LANES_INL
#endif

#include <cstdint>

#include "croft/core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {

using Floats = hn::ScalableTag<float>;
using Hashes = hn::ScalableTag<std::uint32_t>;
using FloatLanes = hn::Vec<Floats>;
using HashLanes = hn::Vec<Hashes>;

HWY_INLINE FloatLanes floats(float value) { return hn::Set(Floats(), value); }
HWY_INLINE HashLanes hashes(std::uint32_t value) { return hn::Set(Hashes(), value); }

/// The lanes as signed numbers, from -2^31 to 2^31.
HWY_INLINE FloatLanes signed_floats(HashLanes bits) {
  return hn::ConvertTo(Floats(), hn::BitCast(hn::RebindToSigned<Floats>(), bits));
}

// A vector of floats takes two of doubles to fill, except where vectors have one lane: there `second` is ignored.
#if HWY_TARGET == HWY_SCALAR
constexpr std::size_t kSecondHalf = 0;

HWY_INLINE FloatLanes to_floats(DoubleLanes first, DoubleLanes /*second*/) {
  return floats(static_cast<float>(hn::GetLane(first)));
}
HWY_INLINE HashLanes low_halves(WordLanes first, WordLanes /*second*/) { return hn::TruncateTo(Hashes(), first); }
#else
/// Where `second` starts, counted from `first`.
constexpr std::size_t kSecondHalf = hn::MaxLanes(Doubles());

HWY_INLINE FloatLanes to_floats(DoubleLanes first, DoubleLanes second) {
  return hn::Combine(Floats(), hn::DemoteTo(hn::Half<Floats>(), second), hn::DemoteTo(hn::Half<Floats>(), first));
}
HWY_INLINE HashLanes low_halves(WordLanes first, WordLanes second) {
  return hn::ConcatEven(Hashes(), hn::BitCast(Hashes(), second), hn::BitCast(Hashes(), first));
}
#endif

/// As many floats as a vector has doubles.
HWY_INLINE DoubleLanes load_as_doubles(const float* values) {
  return hn::PromoteTo(Doubles(), hn::LoadU(hn::Rebind<float, Doubles>(), values));
}

}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
