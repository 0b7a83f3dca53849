#pragma once

#include <map>
#include <vector>

#include "croft/graph/node_settings.hpp"

namespace croft {

/// A subgraph or a script that builds one thing around the origin, from its parameters alone.
class Prefab {
 public:
  struct Built {
    /// In order of id, and with every attribute that they are declared to have.
    Points parts;
    std::vector<Diagnostic> warnings;
  };

  virtual ~Prefab() = default;

  /// With only the settings that are fixed.
  virtual const Built& usual() const = 0;
  /// With these as well, which have been checked. Safe on many threads.
  virtual Built build(const std::map<const Pin*, Setting>& settings, std::uint64_t seed) const = 0;
  /// Of all that a build depends on, apart from its settings and seed.
  virtual Signature signature() const = 0;
};

}  // namespace croft
