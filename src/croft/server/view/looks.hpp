#pragma once

#include <memory>

#include "croft/output/cells/proxy.hpp"
#include "croft/output/palette.hpp"
#include "croft/server/view/shapes.hpp"

namespace croft::server {

/// All that is worked out from a world's assets and materials, to show it.
struct Looks {
  struct Seen {
    std::string name;
    /// Across its bounds.
    Metres size = 0;
    Metres cull_distance = kInfinity;
  };

  /// `previous`, unless the catalog looks different from the one that it was made of.
  static std::shared_ptr<const Looks> of(const Catalog& catalog, Images& images, std::shared_ptr<const Looks> previous);

  /// Of all, and of the materials alone.
  std::uint64_t hash = 0, ground_hash = 0;
  Frame catalog;
  Palette palette;
  ProxyMaker proxies;
  /// By the code of each asset's name.
  std::map<double, Seen> assets;
};

}  // namespace croft::server
