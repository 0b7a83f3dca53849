#pragma once

#include <map>
#include <string>
#include <vector>

#include "croft/algorithms/points/poses.hpp"
#include "croft/core/error.hpp"

namespace croft {

/// Copies some parts, which lie around the origin, onto other points. A copy has its target's anchor, and the
/// attributes that its parts lack.
class PointStamp {
 public:
  struct Options {
    /// An attribute of both, unless it is empty. A target gets only the parts that have its value.
    std::string match;
    bool turns = true, grows = true;
    std::uint64_t salt = 0;
    /// What to point at if there are too many.
    Location place;
  };

  PointStamp(Points parts, Options options);

  const Points& parts() const { return parts_; }
  /// That one target can get.
  std::size_t most_parts() const;
  /// Those of each target follow each other.
  Points onto(const Points& targets) const;

 private:
  /// The target and the part that each new point comes from.
  struct Pairs {
    Rows targets, parts;
  };

  Pairs pair_up(const Points& targets) const;
  Points inherited(const Points& targets, const Pairs& pairs) const;
  void place(const Points& targets, const Pairs& pairs, Points& copies) const;
  void identify(const Points& targets, const Pairs& pairs, Points& copies) const;

  Points parts_;
  Options options_;
  std::vector<Pose> poses_;
  /// 0 for a part whose parent is not among them. It becomes a child of the target.
  std::vector<std::uint64_t> parents_;
  std::map<double, std::vector<std::uint32_t>> groups_;
};

}  // namespace croft
