#include "croft/nodes/kept_booleans.hpp"

#include "croft/algorithms/booleans/live_boolean.hpp"
#include "croft/core/recently_used.hpp"

namespace croft::nodes {
namespace {

constexpr std::size_t kKeptBooleanBytes = std::size_t{256} << 20;
constexpr std::size_t kKeptBytesPerFace = 2000;

struct KeptBoolean {
  mutable std::mutex mutex;
  mutable LiveBoolean live;
};

std::size_t faces_in_steps(std::span<const BooleanStep> steps) {
  std::size_t faces = 0;
  for (const BooleanStep& step : steps) {
    faces += step.solid ? step.solid->faces.size() : faces_in_steps(step.group);
  }
  return faces;
}

}  // namespace

Solid boolean_again(std::uint64_t key, std::span<const BooleanStep> steps) {
  // A key that two chains share costs time, but cannot change a result.
  static RecentlyUsed<std::uint64_t, KeptBoolean> kept(kKeptBooleanBytes);
  const std::size_t bytes = faces_in_steps(steps) * kKeptBytesPerFace;
  // Short chains are done again at once.
  if (bytes < 100 * kKeptBytesPerFace || bytes > kKeptBooleanBytes) {
    return boolean_of(steps);
  }
  std::shared_ptr<const KeptBoolean> found = kept.find(key);
  if (!found) {
    found = std::make_shared<const KeptBoolean>();
  }
  kept.add(key, found, bytes);
  const std::unique_lock lock(found->mutex, std::try_to_lock);
  return lock.owns_lock() ? found->live.update(steps) : boolean_of(steps);
}

}  // namespace croft::nodes
