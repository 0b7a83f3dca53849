#pragma once

#include <span>

#include "croft/server/view/looks.hpp"

namespace croft::server {

/// The instances of a cell, as they are seen from some distance.
class Things {
 public:
  /// The chunks and the looks must outlive this.
  Things(std::span<const Chunk> chunks, Metres range, const Looks& looks);

  /// Of the instances that are large enough to be seen.
  std::uint64_t count() const;

  /// The `instances` of a message. Where there are more than `most`, the largest assets come first.
  Json json(std::uint64_t most, Arrays& arrays) const;
  /// A `Shape` for all the instances; null if that has no triangles.
  Json proxy_json(Arrays& arrays, Images& images) const;

 private:
  struct Group {
    const InstanceBatch* batch = nullptr;
    const Looks::Seen* asset = nullptr;
    std::vector<std::uint32_t> rows;
  };

  std::span<const Chunk> chunks_;
  const Looks& looks_;
  std::vector<Group> groups_;
};

}  // namespace croft::server
