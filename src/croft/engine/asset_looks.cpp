#include "croft/engine/asset_looks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/hash.hpp"
#include "croft/core/spelling.hpp"

namespace croft {

std::uint64_t AssetLook::hash() const {
  std::uint64_t all = content_hash(properties, 0);
  for (const double edge : {bounds.min.x, bounds.min.y, bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z}) {
    all = combine_number(all, edge);
  }
  return all;
}

AssetLooks::AssetLooks(std::span<const Asset> assets) {
  for (const Asset& asset : assets) {
    AssetLook& look = looks_[asset.name] = {asset.bounds, asset.properties};
    look.properties.set(kAssetAttribute, Values::of_text(asset.name));
    if (!asset.marker.empty()) {
      look.properties.set("marker", Values::of_text(asset.marker));
    }
  }
}

const AssetLook& AssetLooks::find(const std::string& name, const Location& place) const {
  const auto found = looks_.find(name);
  if (found == looks_.end()) {
    std::vector<std::string> names;
    std::ranges::transform(looks_, std::back_inserter(names), [](const auto& entry) { return entry.first; });
    throw Error(place, fmt::format("there is no asset {}; {}", in_quotes(name), suggest(name, names)));
  }
  return found->second;
}

bool AssetLooks::account_for(const Points& instances, const Attribute& attribute) const {
  const Values blank = Values::blank(attribute.values.type);
  bool is_property = false;
  for (std::size_t row = 0; row < instances.size; ++row) {
    const Values* own = find(instances.attributes.find(kAssetAttribute)->text(row), {}).properties.find(attribute.name);
    is_property |= own != nullptr;
    for (std::size_t part = 0; part < part_count(blank.type); ++part) {
      if (attribute.values.parts[part][row] != (own != nullptr ? *own : blank).parts[part][0]) {
        return false;
      }
    }
  }
  return is_property;
}

}  // namespace croft
