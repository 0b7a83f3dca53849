#pragma once

#include "croft/algorithms/booleans/body.hpp"

namespace croft::booleans {

/// Makes them neighbours, and links their facets that may be flush.
void introduce(Body& first, Body& second);

/// Makes its neighbours forget it, and adds their facets that it was linked to to `unsettled`.
void withdraw(Body& body, std::vector<Body::FacetOf>& unsettled);

/// Decides the planes of those facets, and of all that links lead to. The largest facet keeps its plane and gives it to
/// every facet that is flush with it and is reached through such facets; then the largest that is left does the same.
/// Nearness is never chained, so no vertex moves by more than `kFlushDistance`. Marks the bodies whose planes change.
void snap_planes(std::span<const Body::FacetOf> unsettled);

}  // namespace croft::booleans
