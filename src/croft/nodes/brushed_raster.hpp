#pragma once

#include "croft/graph/node.hpp"
#include "croft/nodes/tile_folder.hpp"

namespace croft {

/// `base` with a folder's tiles over it. Where nothing is painted it is `base` itself, and not a copy. `warn` hears of
/// tiles that may not mean what their maker meant.
Raster with_tiles(const Raster& base, const TileFolder& folder, const std::function<void(Diagnostic)>& warn);

/// The work of the nodes `paint` and `sculpt`. A brush finds their folder by finding this in their step.
struct BrushedRaster {
  TileFolder folder;
  const Pin* base = nullptr;

  /// Without `folder`, it is "paint/NODE" or "sculpt/NODE" beside the world's file.
  static Evaluate prepare(Setup& setup, const Input<Raster>& base, const Param<FilePath>& folder, bool sculpted);
  /// Of its tiles, in a world of that spacing.
  ContentIn content(Metres spacing) const;
  void operator()(Run& run) const;
};

}  // namespace croft
