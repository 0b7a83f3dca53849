#pragma once

#include <memory>
#include <string>
#include <vector>

#include "croft/world/rules/wires.hpp"

namespace croft {

/// `wanted`, or the nearest name that nothing in the world's own graph has.
std::string free_node_name(const WrittenWorld& world, std::string_view wanted);
/// Writes a node of the world's own graph under its key, as a table at the end of the file.
void append_node(Draft& draft, const WrittenWorld& world, const Setting& body);

/// Changes a world's own graph step by step, for the tools that add the nodes that they need. Each step reads the world
/// again, so it ends the life of all nodes that were found before it.
class RuleWriter {
 public:
  explicit RuleWriter(const WrittenWorld& world) : RuleWriter(world.file(), world.files()) {}
  RuleWriter(std::filesystem::path file, FileView files) : file_(std::move(file)) { take(std::move(files)); }

  const WrittenWorld& world() const { return *world_; }
  const FileView& files() const { return world_->files(); }
  const WrittenNode& node(const std::string& name) const { return world_->main().node(name); }
  const WrittenNode* find_type(std::string_view type) const { return croft::find_type(*world_, type); }
  void take(FileView files);

  /// Returns its name, which is like `wanted`.
  std::string add(const std::string& wanted, const std::string& type, std::vector<Setting> settings);
  /// A `curve_files` that takes those tags.
  std::string add_curves(const std::string& wanted, const std::vector<std::string>& tags);
  void set(const std::string& name, const std::string& key, std::optional<Setting> value);
  /// Has all that reads the wire `from` read `to`, but for the nodes that `to` is made from.
  void rewire(const Setting& from, const Setting& to);

  /// A plain wire from the terrain's heights. A world with no terrain is given a level one.
  Setting ground();

 private:
  std::filesystem::path file_;
  std::unique_ptr<const WrittenWorld> world_;
};

}  // namespace croft
