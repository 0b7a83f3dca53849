#pragma once

#include <map>
#include <span>
#include <string>

#include "croft/core/error.hpp"
#include "croft/data/model.hpp"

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

 private:
  std::map<std::string, AssetLook> looks_;
};

}  // namespace croft
