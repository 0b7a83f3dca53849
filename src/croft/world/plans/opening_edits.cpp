#include "croft/world/plans/opening_edits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/world/plans/wall_edits.hpp"

namespace croft::plans {
namespace {

/// As far as the `walls` node looks for a wall.
constexpr Metres kWallWithin = 1;

const WrittenOpening& opening_at(const WrittenBuilding& building, std::size_t index) {
  if (index >= building.openings.size()) {
    throw Error(fmt::format("{} has no such opening; choose another", in_quotes(building.node->id)));
  }
  return building.openings[index];
}

// A value that is the default is written only over one that is there.
void set_entry_key(Setting& entry, const std::string& key, const Setting& value, bool is_default) {
  if (entry.find(key) != nullptr) {
    setting_in(entry, {key}) = keyed(key, value);
  } else if (!is_default) {
    entry.items.push_back(keyed(key, value));
  }
}

void set_plan_place(Setting& place, Vec2 at) {
  set_coordinate(place, 0, at.x);
  set_coordinate(place, 1, at.y);
}

void apply_settings(Setting& entry, const TomlPath& place, const WrittenBuilding& building,
                    const OpeningSettings& settings) {
  if (settings.at) {
    if (distance_to_walls(*settings.at, building.chains) > kWallWithin) {
      throw Error(fmt::format("{} has no wall at ({:g}, {:g}); choose a place in one", in_quotes(building.node->id),
                              settings.at->x, settings.at->y));
    }
    set_plan_place(setting_in(entry, place), *settings.at);
  }
  if (settings.kind) {
    set_entry_key(entry, "kind", Setting::of_text(*settings.kind), false);
  }
  for (const auto& [key, size] :
       {std::pair("width", settings.width), {"height", settings.height}, {"sill", settings.sill}}) {
    if (size) {
      set_entry_key(entry, key, Setting::of_number(*size), *size == 0 && settings.kind == "door");
    }
  }
  if (settings.arch) {
    set_entry_key(entry, "arch", truth(*settings.arch), !*settings.arch);
  }
  if (settings.storey) {
    set_entry_key(entry, "storey", Setting::of_integer(*settings.storey), *settings.storey == 0);
  }
}

void write_openings(Draft& draft, const WrittenBuilding& building, const Setting& list) {
  if (!same_value(list, building.opening_list())) {
    building.node->set(draft, {"openings"}, list.items.empty() ? std::nullopt : std::optional(list));
  }
}

}  // namespace

Made add_opening(const WrittenWorld& world, const WrittenBuilding& building, const OpeningSettings& settings) {
  if (!settings.at) {
    throw Error(R"(an opening needs a place; give "at")");
  }
  Setting entry{.items = {keyed("kind", Setting::of_text("door")), keyed("at", list_of_numbers({0, 0}))}};
  apply_settings(entry, {"at"}, building, settings);
  Setting list = building.opening_list();
  const auto first_rule = std::ranges::find_if(
      list.items, [](const Setting& one) { return one.find("at") == nullptr && one.find("from") == nullptr; });
  const auto before = static_cast<std::size_t>(first_rule - list.items.begin());
  list.items.insert(first_rule, std::move(entry));
  Draft draft(world.files());
  write_openings(draft, building, list);
  const auto index = std::ranges::count_if(building.openings, [&](const auto& one) { return one.index < before; });
  return {draft.finished(), {std::to_string(index)}};
}

FileView change_opening(const WrittenWorld& world, const WrittenBuilding& building, std::size_t index,
                        const OpeningSettings& settings) {
  const WrittenOpening& opening = opening_at(building, index);
  Setting list = building.opening_list();
  apply_settings(list.items[opening.index], opening.key, building, settings);
  Draft draft(world.files());
  write_openings(draft, building, list);
  return draft.finished();
}

FileView delete_opening(const WrittenWorld& world, const WrittenBuilding& building, std::size_t index) {
  const WrittenOpening& chosen = opening_at(building, index);
  Draft draft(world.files());
  remove_openings(draft, building, [&](const WrittenOpening& opening) { return &opening == &chosen; });
  return draft.finished();
}

void move_openings(Draft& draft, const WrittenBuilding& building, const std::function<Vec2(Vec2)>& moved) {
  if (building.openings.empty()) {
    return;
  }
  Setting list = building.opening_list();
  for (const WrittenOpening& opening : building.openings) {
    if (const Vec2 to = moved(opening.at); to != opening.at) {
      set_plan_place(setting_in(list.items[opening.index], opening.key), to);
    }
  }
  write_openings(draft, building, list);
}

void remove_openings(Draft& draft, const WrittenBuilding& building,
                     const std::function<bool(const WrittenOpening&)>& is_chosen) {
  if (building.openings.empty()) {
    return;
  }
  Setting list = building.opening_list();
  // From the back, so that the indices still hold.
  for (std::size_t index = building.openings.size(); index-- > 0;) {
    const auto* opening = &building.openings[index];
    if (!is_chosen(*opening)) {
      continue;
    }
    std::vector<Setting>& places = setting_in(list.items[opening->index], {"at"}).items;
    if (opening->key.size() > 1 && places.size() > 1) {
      places.erase(places.begin() + std::stol(opening->key[1]));
    } else {
      list.items.erase(list.items.begin() + static_cast<std::ptrdiff_t>(opening->index));
    }
  }
  write_openings(draft, building, list);
}

}  // namespace croft::plans
