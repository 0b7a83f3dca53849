#include "croft/core/hash.hpp"

#include <xxhash.h>

namespace croft {

std::uint64_t hash_text(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

}  // namespace croft
