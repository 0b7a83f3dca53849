#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "croft/world/merging/sides.hpp"

namespace croft::merging {

using Names = std::vector<std::string>;
/// For each item of one sequence, its index in another, if it is there.
using Matches = std::vector<std::optional<std::size_t>>;

/// Pairs equal items, in order, as Bram Cohen's patience diff does.
Matches matches_of(std::span<const std::string> was, std::span<const std::string> now);

/// Whether the names that both have come in another order.
bool is_reordered(const Names& was, const Names& now);

/// Each name that ours or theirs has, once. The order is that of the side that changed it, or `preferred`'s if both
/// did. A new name follows the one that it followed, and ours go first where both add in one place.
Names merged_order(const Three<Names>& names, Side preferred);

}  // namespace croft::merging
