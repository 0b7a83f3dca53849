#include "croft/data/engine_use.hpp"

#include <algorithm>

#include "croft/core/text.hpp"

namespace croft {

bool names_engine_object(Engine engine, const std::string& path) {
  if (engine == Engine::unreal) {
    return path.ends_with("_C") || path.substr(path.rfind('/') + 1).starts_with("BP_");
  }
  constexpr std::array<std::string_view, 4> kGodotMeshes{".tres", ".res", ".mesh", ".obj"};
  const std::string lower = in_lower_case(path);
  const auto ends_in = [&](std::string_view ending) { return lower.ends_with(ending); };
  return engine == Engine::unity ? ends_in(".prefab") : !path.empty() && std::ranges::none_of(kGodotMeshes, ends_in);
}

}  // namespace croft
