#pragma once

#include <map>
#include <span>
#include <string>

#include "croft/core/error.hpp"
#include "croft/data/model.hpp"
#include "croft/data/points.hpp"

namespace croft {

/// What an instance takes from its asset.
struct AssetLook {
  Box bounds;
  /// With the asset's name and marker.
  Attributes properties;

  std::uint64_t hash() const;
};

class AssetLooks {
 public:
  explicit AssetLooks(std::span<const Asset> assets);

  /// Throws an Error at `place` if there is none of that name.
  const AssetLook& find(const std::string& name, const Location& place) const;

  /// Whether every instance has just its asset's value of an attribute.
  bool account_for(const Points& instances, const Attribute& attribute) const;

 private:
  std::map<std::string, AssetLook> looks_;
};

}  // namespace croft
