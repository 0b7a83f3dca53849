#pragma once

#include <functional>
#include <optional>
#include <string>

#include "croft/world/plans/written_plan.hpp"

namespace croft::plans {

/// The keys of an entry in `openings`. What is left out stays as it is, or has its default.
struct OpeningSettings {
  std::optional<std::string> kind;
  std::optional<Vec2> at;
  std::optional<Metres> width, height, sill;
  std::optional<bool> arch;
  std::optional<int> storey;
};

/// It goes before the rules, so that they make room for it. The name that is made is its place in the building's
/// `openings`.
Made add_opening(const WrittenWorld& world, const WrittenBuilding& building, const OpeningSettings& settings);
/// `index` is a place in the building's `openings`. All but `at` hold for every place of its entry.
FileView change_opening(const WrittenWorld& world, const WrittenBuilding& building, std::size_t index,
                        const OpeningSettings& settings);
FileView delete_opening(const WrittenWorld& world, const WrittenBuilding& building, std::size_t index);

void move_openings(Draft& draft, const WrittenBuilding& building, const std::function<Vec2(Vec2)>& moved);
void remove_openings(Draft& draft, const WrittenBuilding& building,
                     const std::function<bool(const WrittenOpening&)>& is_chosen);

}  // namespace croft::plans
