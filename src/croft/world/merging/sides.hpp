#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "croft/core/error.hpp"

namespace croft::merging {

/// One of the three versions: the common ancestor, or one of the two that are to be joined.
using Side = std::size_t;
constexpr Side kBase = 0, kOurs = 1, kTheirs = 2;
constexpr std::array<Side, 3> kSides{kBase, kOurs, kTheirs};

constexpr Side other_side(Side side) { return side == kOurs ? kTheirs : kOurs; }

template <class T>
using Three = std::array<T, 3>;

/// Theirs if only they changed it, and else ours.
template <class T>
constexpr T changed_one(const Three<T>& versions) {
  return versions[versions[kOurs] == versions[kBase] ? kTheirs : kOurs];
}

struct MergedFile {
  std::string bytes;
  /// What a person has to settle, and how. The merge is clean if there are none.
  std::vector<Diagnostic> conflicts;
  std::vector<Diagnostic> warnings;
};

}  // namespace croft::merging
