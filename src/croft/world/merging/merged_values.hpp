#pragma once

#include <optional>

#include "croft/world/merging/item_keys.hpp"

namespace croft::merging {

/// What becomes of a value that any of the three versions has.
struct MergedValue {
  /// The same in every version, wherever the value has moved to.
  std::string id;
  Versions versions{};
  /// The side whose version stands. With none, it is joined from its parts. Either way it may be gone.
  std::optional<Side> taken;
  bool stays = false;
  /// Whether its parts are kept in the order of their keys.
  bool is_sorted = false;
  /// In their new order, with those that go.
  std::vector<MergedValue> parts;

  /// It must stay.
  Setting value() const;
};

struct ValueOptions {
  /// Whose value stands in a conflict.
  Side preferred = kOurs;
  /// Whether it is the editor's layout of the graphs.
  bool is_canvas = false;
};

struct MergedValues {
  MergedValue root;
  /// Such as nodes.trees.density, or layers["rock"].mask.
  Names conflicts;
};

/// Joins three files of a world by what they mean, however they are written. The result points into them.
MergedValues merge_values(const Versions& roots, const ValueOptions& options);

}  // namespace croft::merging
