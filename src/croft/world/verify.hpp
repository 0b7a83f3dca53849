#pragma once

#include <functional>
#include <optional>
#include <string>

#include "croft/world/world.hpp"

namespace croft {

/// One other way of building a region, compared with the usual way.
struct Trial {
  std::string way;
  bool same = true;
  /// If it was not: the first node whose own output differs.
  std::optional<Diagnostic> first_difference;
};

/// Builds the region with other threads, cells, parts and instruction sets, and reports each trial as it ends.
/// Scripts and plug-ins are held to more laws. Returns whether all gave the same.
bool verify(const Document& document, const WorldOptions& options, const Region& region,
            const std::function<void(const Trial&)>& report);

}  // namespace croft
