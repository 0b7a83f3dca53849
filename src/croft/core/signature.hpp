#pragma once

#include <cstdint>

#include "croft/core/hash.hpp"

namespace croft {

/// A 128-bit hash of what a result depends on. Results with equal signatures are taken to be equal.
struct Signature {
  std::uint64_t low = 0, high = 0;

  /// The order of adding matters.
  constexpr Signature& add(std::uint64_t value) {
    low = combine(low, value);
    high = mix(high ^ low) + value;
    return *this;
  }
  constexpr Signature& add(const Signature& other) { return add(other.low).add(other.high); }
  constexpr Signature& add_number(double number) { return add(combine_number(0, number)); }
  Signature& add_text(std::string_view text) { return add(hash_text(text)); }

  auto operator<=>(const Signature&) const = default;
};

}  // namespace croft
