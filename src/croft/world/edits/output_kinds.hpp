#pragma once

#include <map>
#include <string_view>

#include "croft/world/edits/written_world.hpp"

namespace croft {

constexpr unsigned kAnyKind = kKindBits<Points, Raster, Table, Curves, Meshes>;

/// The kinds that outputs may carry, a bit for each, narrowed to what their nodes' inputs make them.
class OutputKinds {
 public:
  explicit OutputKinds(const WrittenWorld& world) : world_(world) {}

  unsigned of(const WrittenGraph& graph, const WrittenNode& node, const Pin& output);
  /// Any kind, if its node is not known.
  unsigned of(const WrittenGraph& graph, const Mention& wire);

 private:
  unsigned narrowed(const WrittenGraph& graph, const WrittenNode& node, const Pin& output);
  unsigned wired_to(const WrittenGraph& graph, const WrittenNode& node, bool only_main);

  const WrittenWorld& world_;
  std::map<std::pair<const WrittenNode*, const Pin*>, unsigned> known_;
  std::size_t depth_ = 0;
};

/// In words: "points or raster".
std::string kinds_in_words(unsigned kinds);

}  // namespace croft
