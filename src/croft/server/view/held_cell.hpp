#pragma once

#include "croft/server/pages.hpp"
#include "croft/server/view/ground.hpp"
#include "croft/server/view/things.hpp"
#include "croft/server/view/view.hpp"

namespace croft::server {

Json cell_json(const CellName& cell);

/// Where cells go, and what they are shown with.
struct Sending {
  Outbox& outbox;
  Images& images;
  const Looks& looks;
  std::uint64_t version = 0;
};

/// What a page has of one cell: its ground, its meshes and its instances, each of which is sent only if it differs.
class HeldCell {
 public:
  /// If `changed` is given, its terrain is as it was last sent outside that.
  void send_ground(const Sending& to, const WantedCell& cell, std::span<const Chunk> chunks,
                   const Region& changed = kEverywhere);
  void send_meshes(const Sending& to, const WantedCell& cell, std::span<const Chunk> chunks);
  /// With none `allowed`, a proxy stands for them.
  void send_things(const Sending& to, const WantedCell& cell, const Things& things, std::uint64_t allowed);

 private:
  /// Of the last that was sent; 0 for nothing.
  std::uint64_t ground_ = 0, meshes_ = 0, things_ = 0;
  /// Of each patch, and of the steps and the materials that they were made for.
  std::vector<GroundShades> shades_;
  std::uint64_t shading_ = 0;
  /// Meshes that have not been made again are the same objects, so they need not be encoded to be compared.
  std::vector<MeshBatch> sent_meshes_;
};

}  // namespace croft::server
