#pragma once

#include <cstdint>
#include <string_view>

namespace croft {

/// Such as "0.1.0".
std::string_view version();

/// A hash of the library's source. Cache keys hold it, so no build trusts what other code made.
std::uint64_t source_fingerprint();

}  // namespace croft
