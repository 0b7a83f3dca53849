#include "croft/world/budget_settings.hpp"

#include "croft/graph/section.hpp"

namespace croft {
namespace {

constexpr Param<Metres> kViewDistance{"view_distance", "", {.initial = 1000, .min = 1, .max = 1e5, .unit = "m"}};

Budget::Limits read_limits(const Setting& table, std::vector<Diagnostic>& problems) {
  Section section(table, "[budget]", {"triangles", "batches", "instances", "colliders"}, problems);
  Budget::Limits limits;
  for (std::size_t cost = 0; cost < limits.size(); ++cost) {
    if (const auto most =
            section[Param<double>(kCostNames[cost], "", {.min = 0, .max = 1e15, .otherwise = "no limit"})]) {
      limits[cost] = {*most, section.find(kCostNames[cost])->where};
    }
  }
  return limits;
}

}  // namespace

Budget read_budget(const Setting& table, std::vector<Diagnostic>& problems) {
  Section section(table, "[budget]", {"view_distance", "per_cell", "in_view"}, problems);
  return {section[kViewDistance].value_or(1), read_limits(section.table("per_cell"), problems),
          read_limits(section.table("in_view"), problems)};
}

}  // namespace croft
