#pragma once

#include <cstdint>

namespace croft {

/// No Deflate stream unpacks to more than this many times its size, so a file that says otherwise is damaged.
constexpr std::uint64_t kBestDeflateRatio = 1032;

}  // namespace croft
