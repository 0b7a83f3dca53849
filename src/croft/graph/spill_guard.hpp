#pragma once

#include "croft/graph/setup.hpp"

namespace croft {

inline constexpr Param<Metres> kMaxSpill{
    "max_spill",
    "Where the settings show no limit: the most that a point may move along x or y, that its bounds may reach from "
    "it, and that its scale may be. Exceeding it is an error.",
    {.initial = 10, .min = 0, .max = 1e5}};

/// For a node whose spill cannot be known from its parameters: declares `kMaxSpill`, and holds the node to it.
class SpillGuard {
 public:
  struct Writes {
    bool moves = false;
    bool scales = false;
    bool bounds = false;
  };

  SpillGuard(const Setup& setup, Layout& output, Writes writes);

  /// Throws an Error that gives the value needed. The two must have the same rows.
  void check(const Points& before, const Points& after) const;

 private:
  Writes writes_;
  Metres limit_;
  Location place_;
};

}  // namespace croft
