#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "croft/core/vectors.hpp"
#include "croft/graph/setting.hpp"

namespace croft {

/// What it costs a game to show something.
enum class Cost : std::size_t { triangles, batches, instances, colliders };
constexpr std::array<std::string_view, 4> kCostNames{"triangles", "batches", "instances", "colliders"};

/// The table `[budget]`.
struct Budget {
  struct Limit {
    double most = 0;
    Location where;
  };
  /// In the order of `Cost`.
  using Limits = std::array<std::optional<Limit>, kCostNames.size()>;

  Metres view_distance = 1000;
  Limits per_cell, in_view;
};

Budget read_budget(const Setting& table, std::vector<Diagnostic>& problems);

}  // namespace croft
