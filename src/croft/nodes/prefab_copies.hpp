#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "croft/algorithms/points/point_stamp.hpp"
#include "croft/core/recently_used.hpp"
#include "croft/graph/prefab.hpp"
#include "croft/graph/spill_guard.hpp"
#include "croft/nodes/assignments.hpp"

namespace croft::nodes {

inline constexpr Param<NamedExpressions> kPrefabSettings{
    "settings",
    "The prefab's parameters, and its `seed`, as expressions of each point. Points with equal values share one build.",
    {.otherwise = "its defaults"}};
inline constexpr Param<NamedExpressions> kPrefabAfter{
    "after",
    "Attributes or built-in columns to write on the prefab's parts, once they are placed.",
    {.otherwise = "none"}};
inline constexpr Param<bool> kPrefabGrows{
    "inherit_scale", "Whether a prefab grows with its point's scale.", {.initial = 1}};

/// Builds a prefab at each point of a node's main input. The node takes the parameters above and `kMaxSpill`, and
/// gives the parts their bounds.
class PrefabCopies {
 public:
  /// `output` starts as the layout of those points, and becomes that of the parts.
  PrefabCopies(Setup& setup, const Pin& prefab, Layout& output);

  Points at(const Points& targets, Run& run) const;

 private:
  /// A parameter that differs from point to point. The seed has no pin.
  struct Varying {
    const Pin* pin = nullptr;
    Formula formula;
  };
  /// One build, which the first thread to need it makes.
  struct Shared {
    mutable std::mutex mutex;
    mutable std::optional<PointStamp> stamp;
    mutable std::vector<Diagnostic> warnings;
  };

  std::map<const Pin*, Setting> read_settings(Setup& setup);
  std::shared_ptr<const Shared> shared_for(const Signature& key, std::span<const Values> values, std::size_t row) const;
  Prefab::Built build(std::span<const Values> values, std::size_t row) const;

  std::vector<Varying> varying_;
  std::shared_ptr<const Prefab> prefab_;
  AttributeTypes part_attributes_;
  PointStamp::Options stamping_;
  std::vector<Assignment> after_;
  Location after_place_;
  std::optional<SpillGuard> guard_;
  mutable std::mutex adding_;
  mutable RecentlyUsed<Signature, Shared> builds_;
};

}  // namespace croft::nodes
