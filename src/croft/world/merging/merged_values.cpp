#include "croft/world/merging/merged_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "croft/world/toml_text.hpp"

namespace croft::merging {
namespace {

using Kind = Setting::Kind;

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::count(keys, key) > 0;
}

bool is_of_kind(const Setting* value, Kind kind) { return value != nullptr && value->kind == kind; }

Versions versions_of_key(const Versions& tables, std::string_view key) {
  Versions found{};
  std::ranges::transform(tables, found.begin(),
                         [&](const Setting* table) { return table != nullptr ? table->find(key) : nullptr; });
  return found;
}

bool is_changed_by(const Versions& versions, Side side) { return !is_alike(versions[kBase], versions[side]); }

// Faces name vertices by number, and materials name faces. New numbers on one side make nonsense of the other's edits.
bool shapes_clash(const Versions& blocks) {
  const Versions vertices = versions_of_key(blocks, "vertices");
  const Versions faces = versions_of_key(blocks, "faces");
  const Versions materials = versions_of_key(blocks, "face_materials");
  const auto count = [&](Side side) { return vertices[side] != nullptr ? vertices[side]->items.size() : 0; };
  const auto renumbers = [&](Side side) { return count(side) != count(kBase) || is_changed_by(faces, side); };
  const auto reshapes = [&](Side side) {
    return is_changed_by(vertices, side) || is_changed_by(faces, side) || is_changed_by(materials, side);
  };
  return ((renumbers(kOurs) && reshapes(kTheirs)) || (renumbers(kTheirs) && reshapes(kOurs))) &&
         !(is_alike(vertices[kOurs], vertices[kTheirs]) && is_alike(faces[kOurs], faces[kTheirs]));
}

// Not a place, a colour, a turn or a face, whose numbers mean something only together.
bool has_separate_items(const Setting* list) { return std::ranges::none_of(list->items, &Setting::is_number); }

// Whether the items of two lists with no list as their ancestor can go in one.
bool can_be_pooled(const Versions& lists, std::string_view key) {
  const auto can = [&](const Setting* list) {
    const auto was_alone = [&](const Setting& item) { return item.is_text() && is_alike(&item, lists[kBase]); };
    const auto is_named = [](const Setting& item) { return name_of_item(item) != nullptr; };
    return lists[kBase] != nullptr
               ? std::ranges::any_of(list->items, was_alone)
               : is_one_of(key, {"tags", "include", "placements"}) || std::ranges::all_of(list->items, is_named);
  };
  return key != "through" && can(lists[kOurs]) && can(lists[kTheirs]);
}

class ValueMerger {
 public:
  explicit ValueMerger(const ValueOptions& options) : options_(options) {}

  /// Where a value is. An item of a list has an empty key.
  struct Place {
    TomlPath keys;
    std::string id, title;

    std::string_view key() const { return keys.empty() ? "" : std::string_view(keys.back()); }
  };

  MergedValue merged(const Versions& versions, const Place& place, std::optional<Side> taken) {
    MergedValue value{place.id, versions, taken ? taken : side_to_take(versions, place)};
    const auto holds = [&](Kind kind) {
      return std::ranges::any_of(versions, [&](const Setting* one) { return is_of_kind(one, kind); });
    };
    if (holds(Kind::map)) {
      add_keys(value, place);
    }
    if (holds(Kind::list)) {
      add_items(value, place);
    }
    value.stays = value.taken ? versions[*value.taken] != nullptr
                              : (versions[kOurs] != nullptr && versions[kTheirs] != nullptr) ||
                                    std::ranges::any_of(value.parts, &MergedValue::stays);
    return value;
  }

  Names conflicts;

 private:
  Side conflict(const std::string& title) {
    if (std::ranges::count(conflicts, title) == 0) {
      conflicts.push_back(title);
    }
    return options_.preferred;
  }

  // Such a table or list goes with its last entry, so to be without it is to have it empty.
  bool is_section(const Place& place) const {
    return place.keys.size() == 1 || (options_.is_canvas && place.keys.size() <= (place.keys[0] == "graphs" ? 3 : 2));
  }

  // Two things that were given one name are still two things; and two edits of one instance do not add up.
  static bool is_one_piece(const Versions& versions, const Place& place) {
    if (place.keys.empty()) {
      return versions[kBase] == nullptr && versions[kOurs]->find("through") != nullptr;
    }
    const bool is_entry = place.keys.size() == 2;
    const bool is_thing = place.key().empty() || (is_entry && is_one_of(place.keys[0], {"nodes", "assets", "blocks"}));
    return (is_entry && place.keys[0] == "instances") || (is_thing && versions[kBase] == nullptr);
  }

  bool can_join(const Versions& versions, const Place& place) const {
    const auto [base, ours, theirs] = versions;
    if (ours == nullptr || theirs == nullptr) {
      const bool is_collection = base->kind == Kind::map || is_one_of(place.key(), {"layers", "placements"});
      return is_section(place) && is_collection && (ours != nullptr ? ours : theirs)->kind == base->kind;
    }
    if (ours->kind != theirs->kind || is_one_piece(versions, place)) {
      return false;
    }
    if (ours->kind == Kind::list) {
      return has_separate_items(ours) && has_separate_items(theirs) &&
             (is_of_kind(base, Kind::list) ? has_separate_items(base) : can_be_pooled(versions, place.key()));
    }
    // A point is written as its place alone until it has more to say.
    return ours->kind == Kind::map && (base == nullptr || base->kind == Kind::map || place.key().empty());
  }

  std::optional<Side> side_to_take(const Versions& versions, const Place& place) {
    if (!is_changed_by(versions, kTheirs) || is_alike(versions[kOurs], versions[kTheirs])) {
      return kOurs;
    }
    if (!is_changed_by(versions, kOurs)) {
      return kTheirs;
    }
    return can_join(versions, place) ? std::nullopt : std::optional(conflict(place.title));
  }

  // Each key of any version, in the new order.
  Names order_of(const MergedValue& value, const Three<Names>& keys, const Place& place, bool order_counts) {
    Names order = value.taken ? merged_order({Names(), keys[*value.taken], keys[other_side(*value.taken)]}, kOurs)
                              : merged_order(keys, options_.preferred);
    if (!value.taken && order_counts && is_reordered(keys[kOurs], keys[kTheirs]) &&
        is_reordered(keys[kBase], keys[kOurs]) && is_reordered(keys[kBase], keys[kTheirs])) {
      conflict("the order of " + place.title);
    }
    const std::set<std::string> listed(order.begin(), order.end());
    std::ranges::copy_if(keys[kBase], std::back_inserter(order), [&](auto& key) { return !listed.contains(key); });
    return order;
  }

  void add_keys(MergedValue& table, const Place& place) {
    Three<Names> keys;
    std::map<std::string, Versions> entries;
    for (const Side side : kSides) {
      if (is_of_kind(table.versions[side], Kind::map)) {
        for (const Setting& entry : table.versions[side]->items) {
          entries[keys[side].emplace_back(entry.key)][side] = &entry;
        }
      }
    }
    if (!table.taken && is_of_kind(table.versions[kBase], Kind::list) && entries.contains("at")) {
      entries["at"][kBase] = table.versions[kBase];
    }
    const bool has_clash = !table.taken && entries.contains("faces") && shapes_clash(table.versions);
    table.is_sorted =
        (options_.is_canvas ? is_one_of(place.key(), {"nodes", "comments"}) : place.keys == TomlPath{"instances"}) &&
        std::ranges::is_sorted(keys[kOurs]) && std::ranges::is_sorted(keys[kTheirs]);
    for (const std::string& key : order_of(table, keys, place, place.keys == TomlPath{"blocks"})) {
      const Place inner{joined(place.keys, {key}), place.id + '\0' + key,
                        (place.keys.empty() ? "" : place.title + '.') + toml_key(key)};
      const bool clashes = has_clash && is_one_of(key, {"vertices", "faces", "face_materials"});
      table.parts.push_back(
          merged(entries[key], inner, clashes ? conflict("the shape of " + place.title) : table.taken));
    }
  }

  static ItemKeys keys_in(const Versions& lists, const Place& place) {
    const auto has_numbers = [](const Setting* list) { return list != nullptr && !has_separate_items(list); };
    if (!is_one_of(place.key(), {"vertices", "faces"}) && std::ranges::none_of(lists, has_numbers)) {
      const bool is_hole = place.key().empty() && place.keys.size() > 1 && place.keys.end()[-2] == "holes";
      return keys_of_items(lists, place.key() == "through" || is_hole);
    }
    ItemKeys numbered;
    for (const Side side : kSides) {
      while (lists[side] != nullptr && numbered.keys[side].size() < lists[side]->items.size()) {
        numbered.keys[side].push_back(std::to_string(numbered.keys[side].size()));
      }
    }
    return numbered;
  }

  void add_items(MergedValue& list, const Place& place) {
    Versions lists{};
    std::ranges::transform(list.versions, lists.begin(),
                           [](const Setting* one) { return is_of_kind(one, Kind::list) ? one : nullptr; });
    const ItemKeys known = keys_in(lists, place);
    if (known.is_unclear && !list.taken) {
      list.taken = conflict(place.title);
    }
    std::map<std::string, Versions> items;
    for (const Side side : kSides) {
      for (std::size_t index = 0; index < known.keys[side].size(); ++index) {
        items[known.keys[side][index]][side] = &lists[side]->items[index];
      }
    }
    for (const std::string& key : order_of(list, known.keys, place, true)) {
      const Versions& item = items[key];
      const Side first = item[kBase] != nullptr ? kBase : item[kOurs] != nullptr ? kOurs : kTheirs;
      const Setting* name = name_of_item(*item[first]);
      const std::string label =
          name != nullptr ? toml_value(*name) : std::to_string(item[first] - lists[first]->items.data());
      const Place inner{joined(place.keys, {""}), place.id + '\1' + key, fmt::format("{}[{}]", place.title, label)};
      const bool clashes = !list.taken && known.rivals.contains(key);
      list.parts.push_back(merged(item, inner, clashes ? conflict("the new points of " + place.title) : list.taken));
    }
  }

  ValueOptions options_;
};

}  // namespace

Setting MergedValue::value() const {
  if (taken) {
    return *versions[*taken];
  }
  const Setting& model = *versions[versions[kOurs] != nullptr ? kOurs : kTheirs];
  Setting whole{.kind = model.kind, .key = model.key};
  for (const MergedValue& part : parts) {
    if (part.stays) {
      whole.items.push_back(part.value());
    }
  }
  return whole;
}

MergedValues merge_values(const Versions& roots, const ValueOptions& options) {
  ValueMerger merger(options);
  MergedValue root = merger.merged(roots, {.title = "the whole file"}, std::nullopt);
  return {std::move(root), std::move(merger.conflicts)};
}

}  // namespace croft::merging
