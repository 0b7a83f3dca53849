#pragma once

#include <functional>

#include "croft/core/vectors.hpp"

namespace croft {

struct ExportSettings {
  /// The place in the world that becomes (0, 0, 0).
  Vec3 origin;
  /// For glTF: a node for each instance.
  bool plain_nodes = false;
  /// Whether files that were edited by hand, or are not Croft's, may be replaced.
  bool force = false;
  /// Told how many files of an earlier export each folder has lost.
  std::function<void(std::size_t)> note_deleted;
};

}  // namespace croft
