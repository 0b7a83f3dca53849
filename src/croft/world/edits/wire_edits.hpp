#pragma once

#include <string>
#include <vector>

#include "croft/world/edits/written_world.hpp"

namespace croft {

struct WireStart {
  std::string node;
  /// Empty for its first.
  std::string output;
};

struct WireEnd {
  std::string node;
  /// A setting, or with dots a key inside one.
  std::string key;
  /// The name of a node that the setting reads, if the wire is to take the place of that.
  std::string reference;
};

struct WireEnds {
  WireStart from;
  WireEnd to;
};

/// It replaces an input's wires unless it is to `add` to them. On an expression it adds a term, and on a table an
/// entry. It refuses a wrong kind and a cycle.
FileView connect(const WrittenWorld& world, const WrittenGraph& graph, const WireEnds& wire, bool add);
/// Only plain wires, and expressions that are one name alone.
FileView disconnect(const WrittenWorld& world, const WrittenGraph& graph, const std::vector<WireEnds>& wires);

/// The kinds that can be wired to a pin, a bit for each.
unsigned kinds_taken_by(const Pin& pin);
/// The same for the end of a wire. Throws an Error if there is no such end.
unsigned kinds_taken_at(const WrittenGraph& graph, const WireEnd& end);

/// Throws an Error if the node reads itself in the changed files, and did not before.
void refuse_new_cycle(const WrittenWorld& world, const WrittenGraph& graph, const FileView& changed,
                      const std::string& node, std::string_view remedy);

}  // namespace croft
