#pragma once

#include <vector>

#include "croft/algorithms/booleans/partition.hpp"
#include "croft/algorithms/booleans/surface.hpp"

namespace croft::booleans {

/// One solid of a chain, and all that is remembered of it from one version to the next.
struct Body {
  struct FacetOf {
    Body* body = nullptr;
    std::uint32_t facet = 0;

    const Facet& get() const { return body->operand.facets[facet]; }
  };
  struct FacetState {
    /// The facets of other bodies that it touches and may be flush with.
    std::vector<FacetOf> links;
    /// Marks for `snap_planes`, which leaves them false.
    bool found = false, taken = false;
  };
  /// What one sheet adds to the result.
  struct Share {
    Box box;
    Finish finish;
    std::vector<Edge> edges;
    bool stale = true;
  };

  std::shared_ptr<const Solid> source;
  Signature content;
  Operand operand;
  std::vector<std::uint64_t> material_keys;
  /// Its number in the chain.
  std::uint32_t number = 0;

  /// Those whose boxes touch its own, in no order.
  std::vector<Body*> neighbors;
  std::vector<FacetState> facets;
  /// Where each facet is snapped to.
  std::vector<Plane> planes;
  /// Whether it is new, or its planes have changed since it was snapped.
  bool moved = true;

  SnappedSolid snapped;
  /// One for each sheet.
  std::vector<Share> shares;
  bool stale = true;  ///< Whether any share is.
};

}  // namespace croft::booleans
