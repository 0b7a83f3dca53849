#pragma once

// The types that g++ and clang have, on every system, and the standard lacks. No other file names an extension.

namespace croft {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

/// Operators and comparisons work on each of the four.
using FourFloats = float __attribute__((vector_size(16)));

}  // namespace croft
