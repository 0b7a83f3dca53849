#pragma once

#include <cstddef>

#include "croft/graph/node_settings.hpp"
#include "croft/graph/wire.hpp"

namespace croft {

/// How a node that works on lists of items, and not on what is in them, makes its outputs.
class Routing : public NodeSettings {
 public:
  using NodeSettings::NodeSettings;
  virtual ~Routing() = default;

  virtual const Wire& input(const Pin& pin) const = 0;
  /// Plans the wires in a part of a lazy input's setting, and builds the outputs among them.
  virtual Wire take(const Pin& pin, const Setting& wires) = 0;
  virtual void set(const Pin& output, Wire wire) = 0;

  Reader& reader() { return surroundings_.reader(); }
  /// All the items as one.
  virtual Slot join(const Wire& wire) = 0;
  /// Adds a step that sends each row of an item to one of `ways` outputs, and returns the first of those. `rule` is
  /// of all that decides where a row goes.
  virtual Slot divide(Slot slot, std::size_t ways, Evaluate evaluate, Signature rule) = 0;
};

}  // namespace croft
