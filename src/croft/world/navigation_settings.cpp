#include "croft/world/navigation_settings.hpp"

#include "croft/graph/section.hpp"

namespace croft {

NavigationSettings read_navigation(const Setting& table, std::vector<Diagnostic>& problems) {
  Section section(table, "[navigation]", {"radius", "height", "step", "max_slope", "resolution", "tolerance", "ignore"},
                  problems);
  NavigationSettings settings;
  const auto read = [&](const char* key, double& value, Range range, const char* unit) {
    const Param<double> pin(key, "", {.min = range.low, .max = range.high, .unit = unit, .otherwise = "the usual"});
    value = section[pin].value_or(value);
  };
  read("radius", settings.radius, {0, 5}, "m");
  read("height", settings.height, {0.2, 20}, "m");
  read("step", settings.step, {0, 5}, "m");
  read("max_slope", settings.max_slope, {0, 85}, "degrees");
  read("resolution", settings.resolution, {0.05, 2}, "m");
  read("tolerance", settings.tolerance, {0.001, 100}, "m");
  settings.ignore = section[Param<Texts>("ignore", "", {.otherwise = "none"})].value_or(Texts());
  settings.ignore_at = settings.ignore.empty() ? Location() : section.find("ignore")->where;
  return settings;
}

}  // namespace croft
