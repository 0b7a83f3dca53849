#pragma once

#include <span>
#include <vector>

#include "croft/algorithms/booleans/booleans.hpp"
#include "croft/core/signature.hpp"

namespace croft::booleans {

/// The logic of a chain of steps. Its solids are numbered in order, through all its groups. The cost of a question goes
/// by the solids that it names, however long the chain is.
class Chain {
 public:
  /// Solids' numbers, ascending.
  using Solids = std::span<const std::uint32_t>;

  Chain() = default;
  /// Lists the steps that have a solid in `solids`.
  Chain(std::span<const BooleanStep> steps, std::vector<const BooleanStep*>& solids);

  /// Whether a place that is in just those solids is in the result.
  bool holds(Solids inside) const { return holds(0, inside); }
  /// Whether the solid's faces are turned inside out in the result.
  bool cuts(std::uint32_t solid) const { return links_[solids_[solid]].cuts; }
  /// Whether `solid` makes no difference anywhere within `cover`.
  bool hides(std::uint32_t cover, std::uint32_t solid) const;
  /// Two chains with equal signatures give the same answers about those solids.
  Signature signature(Solids kept) const;

 private:
  struct Link {
    BooleanOperation operation = BooleanOperation::unite;
    std::uint32_t group = 0;
    /// Its solids.
    std::uint32_t first = 0, end = 0;
    /// The intersections before it in its group, and among its own steps.
    std::uint32_t limits_before = 0, limits = 0;
    bool is_group = true, cuts = false;
  };

  void add_steps(std::uint32_t group, std::span<const BooleanStep> steps, std::vector<const BooleanStep*>& solids);
  template <class See>
  bool walk(std::uint32_t group, Solids solids, const See& see) const;
  bool holds(std::uint32_t link, Solids inside) const;
  void sign(std::uint32_t link, Solids kept, Signature& signature) const;

  std::vector<Link> links_{Link{}};
  std::vector<std::uint32_t> solids_;  ///< The link of each.
};

}  // namespace croft::booleans
