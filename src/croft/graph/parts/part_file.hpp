#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/file_view.hpp"
#include "croft/formats/assembly.hpp"
#include "croft/graph/setting.hpp"

// An assembly that is written as a list of parts, such as assemblies/camp.toml. Its form is in docs/assemblies.md.

namespace croft {

constexpr int kPartFormat = 1;
inline constexpr std::string_view kAssemblyFolder = "assemblies";

// The attributes by which a part of a copy can be traced to its file.
inline constexpr std::string_view kAssemblyAttribute = "assembly";
inline constexpr std::string_view kPartAttribute = "part";
/// Of the parts of an assembly that follows the ground.
inline constexpr std::string_view kAboveGroundAttribute = "above_ground";

struct WrittenPart {
  std::string name, asset;
  Pose pose;
  std::vector<std::string> tags;
  Location where;
};

struct PartFile {
  std::filesystem::path path;
  /// Whether each part's z is from the ground under it.
  bool follows_ground = false;
  std::vector<WrittenPart> parts;

  /// Throws an Error that suggests a name.
  const WrittenPart& named(std::string_view name) const;
};

/// Throws an Error with every problem.
PartFile read_part_file(const FileView& files, const std::filesystem::path& path);

Assembly assembly_of(const PartFile& file);

}  // namespace croft
