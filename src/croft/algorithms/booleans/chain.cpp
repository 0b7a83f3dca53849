#include "croft/algorithms/booleans/chain.hpp"

namespace croft::booleans {

Chain::Chain(std::span<const BooleanStep> steps, std::vector<const BooleanStep*>& solids) {
  links_.reserve(steps.size() + 1);
  add_steps(0, steps, solids);
}

void Chain::add_steps(std::uint32_t group, std::span<const BooleanStep> steps,
                      std::vector<const BooleanStep*>& solids) {
  for (const BooleanStep& step : steps) {
    const auto link = static_cast<std::uint32_t>(links_.size());
    const auto first = static_cast<std::uint32_t>(solids_.size());
    links_.push_back({.operation = step.operation,
                      .group = group,
                      .first = first,
                      .end = first + 1,
                      .limits_before = links_[group].limits,
                      .is_group = !step.solid,
                      .cuts = links_[group].cuts != (step.operation == BooleanOperation::subtract)});
    links_[group].limits += step.operation == BooleanOperation::intersect ? 1 : 0;
    if (step.solid) {
      solids_.push_back(link);
      solids.push_back(&step);
    } else {
      add_steps(link, step.group, solids);
    }
  }
  links_[group].end = static_cast<std::uint32_t>(solids_.size());
}

// Shows each step of the group that has some of the solids, with those, and whether an intersection with none of them
// came just before. Returns whether one comes last.
template <class See>
bool Chain::walk(std::uint32_t group, Solids solids, const See& see) const {
  std::uint32_t limits = 0;
  while (!solids.empty()) {
    std::uint32_t at = solids_[solids[0]];
    while (links_[at].group != group) {
      at = links_[at].group;
    }
    const Link& link = links_[at];
    const std::size_t count = link.is_group ? std::ranges::lower_bound(solids, link.end) - solids.begin() : 1;
    see(at, solids.first(count), link.limits_before > limits);
    limits = link.limits_before + (link.operation == BooleanOperation::intersect ? 1 : 0);
    solids = solids.subspan(count);
  }
  return links_[group].limits > limits;
}

bool Chain::holds(std::uint32_t link, Solids inside) const {
  bool filled = false;
  const bool emptied = walk(link, inside, [&](std::uint32_t step, Solids own, bool cleared) {
    const bool within = !links_[step].is_group || holds(step, own);
    filled = filled && !cleared;
    if (links_[step].operation == BooleanOperation::unite) {
      filled = filled || within;
    } else {
      filled = filled && within == (links_[step].operation == BooleanOperation::intersect);
    }
  });
  return filled && !emptied;
}

bool Chain::hides(std::uint32_t cover, std::uint32_t solid) const {
  const Link& link = links_[solids_[cover]];
  return solid < cover && solid >= links_[link.group].first && link.operation != BooleanOperation::intersect;
}

Signature Chain::signature(Solids kept) const {
  Signature signature;
  sign(0, kept, signature);
  return signature;
}

void Chain::sign(std::uint32_t link, Solids kept, Signature& signature) const {
  const bool emptied = walk(link, kept, [&](std::uint32_t step, Solids own, bool cleared) {
    signature.add(4 * static_cast<std::uint64_t>(links_[step].operation) + (cleared ? 2 : 0) +
                  (links_[step].is_group ? 1 : 0));
    if (links_[step].is_group) {
      sign(step, own, signature);
    }
  });
  signature.add(emptied ? 17 : 16);
}

}  // namespace croft::booleans
