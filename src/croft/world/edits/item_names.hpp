#pragma once

#include <set>
#include <string>

#include "croft/world/edits/written_world.hpp"

namespace croft {

/// An item is named after the path of the node that made it, or after its layer. A loop's turns take their salts from
/// those names, and `filter_by_tag` can choose by them, so no `seed` makes up for a change to one. Throws an Error if
/// anything goes by the name of one of these nodes or layers, or of a node inside one.
void refuse_if_items_go_by(const WrittenWorld& world, const WrittenGraph& graph, const std::set<std::string>& ids);

}  // namespace croft
