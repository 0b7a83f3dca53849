#include "croft/data/engine_use.hpp"

#include <algorithm>

#include "croft/core/text.hpp"

namespace croft {

bool names_engine_object(Engine engine, const std::string& path) {
  if (engine == Engine::unreal) {
    // A Blueprint's class is Door.Door_C. A mesh may be Rock_C, or Rock_C.Rock_C.
    const std::string leaf = path.substr(path.rfind('/') + 1), package = leaf.substr(0, leaf.find('.'));
    return leaf.starts_with("BP_") || leaf == package + "." + package + "_C";
  }
  constexpr std::array<std::string_view, 4> kGodotMeshes{".tres", ".res", ".mesh", ".obj"};
  const std::string lower = in_lower_case(path);
  const auto ends_in = [&](std::string_view ending) { return lower.ends_with(ending); };
  return engine == Engine::unity ? ends_in(".prefab") : !path.empty() && std::ranges::none_of(kGodotMeshes, ends_in);
}

}  // namespace croft
