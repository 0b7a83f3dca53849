#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "croft/algorithms/points/poses.hpp"
#include "croft/data/model.hpp"

namespace croft {

/// Placed things as a file holds them, in Croft's axes.
struct Assembly {
  /// What some parts are to be drawn as.
  struct Look {
    /// The names under which a world may have an asset to stand in, the most telling first.
    std::vector<std::string> names;
    /// Otherwise, one of `assets`.
    std::optional<std::size_t> asset;
    /// Without either it is a group, unless this says that its first name is that of an asset.
    bool is_named_asset = false;
  };

  struct Part {
    /// Distinct within the file, and the same after other parts are added or removed.
    std::uint64_t key = 0;
    /// It comes earlier.
    std::optional<std::uint32_t> parent;
    /// Not relative to its parent's.
    Pose pose;
    std::uint32_t look = 0;
    /// Of a row of a sheet: its line, and its id if that is whole and no earlier row has it.
    int line = 0;
    std::optional<std::uint64_t> id;
    bool has_height = true;
  };

  std::vector<Part> parts;
  /// A row for each part.
  Attributes attributes;
  std::vector<Look> looks;
  /// Its meshes and markers, with distinct names.
  std::vector<Asset> assets;
};

/// All of an assembly is held at once.
constexpr std::size_t kMostAssemblyParts = 5'000'000;

struct AssemblyOptions {
  /// The words of names that become tags. Without a list, all do.
  std::optional<std::vector<std::string>> name_tags;
  /// Whether a name cannot be an attribute's. Such a value is stored under "extra_" and its name.
  std::function<bool(std::string_view)> is_reserved;
  /// Columns of a sheet whose types are known, each with what an empty cell means. They keep even a reserved name.
  Attributes declared;
};

}  // namespace croft
