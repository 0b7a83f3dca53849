#pragma once

#include <memory>
#include <set>
#include <stop_token>

#include "croft/stream/cell_source.hpp"

namespace croft::server {

/// The world at one moment. Any thread may open it for itself.
struct Version {
  std::uint64_t number = 0;
  std::filesystem::path file;
  FileView files;
  /// With the memory cache that all versions share. Its stop token is set once there is a later version.
  WorldOptions options;
};

/// As much of a version as can be built.
struct OpenVersion {
  /// Null if nothing can be.
  std::shared_ptr<WorldSource> source;
  std::vector<Diagnostic> problems;
  /// The world's nodes that have been left out: those with problems, and those that read them.
  std::set<std::string> left_out;

  /// Throws an Error with the problems if there is no source.
  World& world() const;
  /// The same if the wire's node has been left out.
  Wire wire(const std::string& name) const;
};

/// A node that is not yet wired up must not keep the rest of the world from being seen. Throws only Cancelled.
OpenVersion open_version(const Version& version);

/// Of "pines/seeds" or "woodland[oaks].mask": the node of the world's own graph.
std::string outermost_node(std::string_view path);

/// Runs the work, and returns what went wrong in it. Only Cancelled is thrown on.
std::vector<Diagnostic> problems_in(const std::function<void()>& work);

}  // namespace croft::server
