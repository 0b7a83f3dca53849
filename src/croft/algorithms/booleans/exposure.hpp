#pragma once

#include "croft/algorithms/booleans/body.hpp"
#include "croft/algorithms/booleans/chain.hpp"

namespace croft::booleans {

/// Finds which parts of the body's stale sheets are faces of the result, and puts them in the surface in place of the
/// old. Where sheets of several bodies lie on each other, just one has the part: a body that adds before one that cuts,
/// and then the latest.
void expose(Body& body, const Chain& chain, Surface& surface);

}  // namespace croft::booleans
