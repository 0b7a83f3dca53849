#pragma once

#include <map>
#include <set>

#include "croft/graph/parts/part_file.hpp"
#include "croft/world/instances/selection.hpp"

// Commands that change the files in a world's folder `assemblies`, and so every copy. Each returns the world's files
// with the change, not yet saved, or throws an Error.

namespace croft {

struct AssemblyContents {
  std::vector<FoundInstance> instances;
  /// For some of those, by id.
  std::map<std::uint64_t, std::vector<std::string>> tags;
  /// Their names, by their files. Those of a file become one part.
  std::map<std::filesystem::path, std::set<std::string>> blocks;
  std::vector<std::string> block_tags;
  /// By default, the middle of their bottom.
  std::optional<Vec3> pivot;
};

/// The originals stay as they are.
FileView save_assembly(World& world, const std::string& name, const AssemblyContents& contents, bool follows_ground);

/// If the contents hold parts of one of its copies, and no pivot is given, that copy is the model: its parts keep
/// their names and tags, and it takes the place of their hand edits and of the other instances.
FileView replace_assembly(World& world, const std::string& name, const AssemblyContents& contents);

/// Does to the parts in their assemblies what would be done to these instances of them.
FileView change_parts(World& world, std::span<const FoundInstance> instances, const SharedChange& change);

FileView tag_part(const std::filesystem::path& world_file, const FileView& files, const std::string& assembly,
                  const std::string& part, const std::vector<std::string>& tags);

}  // namespace croft
