#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "croft/world/drawing/drawn_curves.hpp"

namespace croft::drawing {

/// The plain wire that a setting is, or null.
const Mention* wire_at(const WrittenNode& node, const std::string& key);
/// The node that it comes from, or null.
const WrittenNode* source_at(const WrittenWorld& world, const WrittenNode& node, const std::string& key);
/// Whether it is a standard node of that type, or a use of such a subgraph.
bool has_type(const WrittenNode* node, std::string_view type);
std::vector<const WrittenNode*> readers_of(const WrittenWorld& world, const std::string& name);
/// Whether the subgraph that it uses, or any within, has an output node.
bool builds_things(const WrittenWorld& world, const WrittenNode& node);
Setting wire_from(const std::string& node, std::string_view output = "");

/// Changes a world's own graph step by step. Each step reads the world again, so it ends the life of all nodes that
/// were found before it.
class RuleWriter {
 public:
  explicit RuleWriter(const WrittenWorld& world) : file_(world.file()) { take(world.files()); }

  const WrittenWorld& world() const { return *world_; }
  const WrittenNode& node(const std::string& name) const { return world_->main().node(name); }
  /// The first, or null.
  const WrittenNode* find_type(std::string_view type) const;
  void take(FileView files);

  std::string free_node_name(const std::string& wanted) const;
  /// Returns its name, which is like `wanted`.
  std::string add(const std::string& wanted, const std::string& type, std::vector<Setting> settings);
  /// A `curve_files` that takes those tags.
  std::string add_curves(const std::string& wanted, const std::vector<std::string>& tags);
  void set(const std::string& name, const std::string& key, Setting value);
  /// Has all that reads the wire `from` read `to`, but for the nodes that are spared.
  void rewire(const Setting& from, const Setting& to, const std::set<std::string>& spared);

  /// A plain wire from the terrain's heights. A world with no terrain is given a level one.
  Setting ground();

 private:
  std::filesystem::path file_;
  std::unique_ptr<const WrittenWorld> world_;
};

}  // namespace croft::drawing
