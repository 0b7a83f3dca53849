#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace croft {

/// 2^64 divided by the golden ratio: adding it again and again visits 64-bit numbers evenly.
constexpr std::uint64_t kGoldenStep = 0x9e3779b97f4a7c15;
constexpr std::uint64_t kMixFirst = 0xbf58476d1ce4e5b9;
constexpr std::uint64_t kMixSecond = 0x94d049bb133111eb;

/// Scrambles 64 bits, one to one. The constants are Stafford's variant 13, as in SplitMix64.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * kMixFirst;
  bits = (bits ^ (bits >> 27)) * kMixSecond;
  return bits ^ (bits >> 31);
}

/// Folds a value into a hash. The order of folding matters.
constexpr std::uint64_t combine(std::uint64_t hash, std::uint64_t value) {
  return mix(hash + kGoldenStep * (value + 1));
}

/// The same for a number. -0 counts as 0.
constexpr std::uint64_t combine_number(std::uint64_t hash, double number) {
  return combine(hash, std::bit_cast<std::uint64_t>(number + 0.0));
}

/// The hash of square (i, j) of a lattice.
constexpr std::uint64_t hash_square(std::uint64_t hash, std::int64_t i, std::int64_t j) {
  return combine(combine(hash, static_cast<std::uint64_t>(j)), static_cast<std::uint64_t>(i));
}

/// XXH3, which is the same on every machine.
std::uint64_t hash_text(std::string_view text);

/// The top 52 bits as a number with 0 <= n < 1.
constexpr double unit_fraction(std::uint64_t bits) { return static_cast<double>(bits >> 12) * 0x1p-52; }

/// The random numbers of one node for one purpose. There is no stream: each id has its own number, in any order.
struct Random {
  std::uint64_t key = 0;

  constexpr std::uint64_t bits(std::uint64_t id) const { return mix(id ^ key); }
  /// With 0 <= n < 1.
  constexpr double fraction(std::uint64_t id) const { return unit_fraction(bits(id)); }
};

}  // namespace croft
