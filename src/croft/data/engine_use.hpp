#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/error.hpp"

namespace croft {

enum class Engine { godot, unity, unreal };
inline constexpr std::array<std::string_view, 3> kEngineNames{"godot", "unity", "unreal"};

/// How an asset is placed in one engine.
struct EngineUse {
  /// The engine's own scene, prefab, mesh or Blueprint. If it is empty, the asset's model is exported.
  std::string path;
  /// Whether its instances are drawn together, or each is an object.
  bool batched = true;
  /// For each of the object's properties, the attribute that sets it.
  std::map<std::string, std::string> properties;
  /// The attributes that a shader gets for each instance, as four numbers at most.
  std::vector<std::string> instance_data;
  Location where;
};

/// Whether the path is that of a scene, a prefab or a Blueprint, and not of a mesh.
bool names_engine_object(Engine engine, const std::string& path);

}  // namespace croft
