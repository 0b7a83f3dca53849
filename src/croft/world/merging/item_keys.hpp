#pragma once

#include <set>

#include "croft/graph/setting.hpp"
#include "croft/world/merging/sequences.hpp"

namespace croft::merging {

/// Three versions of a value. Each is null where that side has none.
using Versions = Three<const Setting*>;

/// Whether two values mean the same. The order of keys counts only among blocks, which act in the order written.
bool is_alike(const Setting* a, const Setting* b);

/// The `id` or `name` of an item of a list, or null.
const Setting* name_of_item(const Setting& item);

/// Which items of three versions of a list are the same item.
struct ItemKeys {
  /// One for each item, and no two alike in one version.
  Three<Names> keys;
  /// Those that were added where the other side added something else.
  std::set<std::string> rivals;
  /// One side put more or fewer items in the place of some, and the other changed one of those too.
  bool is_unclear = false;
};

/// Items are known by their id or name; failing that by their value; failing that by their neighbours. In a path, the
/// two sides cannot both add points between the same two, or both give out the same id.
ItemKeys keys_of_items(const Versions& lists, bool is_path);

}  // namespace croft::merging
