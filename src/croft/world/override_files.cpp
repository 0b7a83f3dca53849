#include "croft/world/override_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "croft/core/lattice.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/graph/section.hpp"
#include "croft/graph/setting_attributes.hpp"
#include "croft/graph/toml_settings.hpp"
#include "croft/world/override_entries.hpp"
#include "croft/world/shape_text.hpp"
#include "croft/world/toml_text.hpp"

namespace croft {
namespace {

constexpr Metres kOverrideTile = 256;

constexpr PinOptions kAnyPlace{.min = -kWorldLimit, .max = kWorldLimit, .unit = "m"};
constexpr Param<std::string> kSpawnKey{"spawn", ""};
constexpr Param<Vec2> kFromKey{"from", "", kAnyPlace};
constexpr Param<bool> kDeleteKey{"delete", "", {.initial = 0}};
constexpr Param<Vec2> kToKey{"to", "", {.min = -kWorldLimit, .max = kWorldLimit, .otherwise = "it stays"}};
constexpr Param<Metres> kLiftKey{"lift", "", {.initial = 0}};
constexpr Param<Vec3> kScaleKey{"scale", "", {.initial = 1, .min = -1e4, .max = 1e4, .uniform = true}};
constexpr Param<std::string> kSwapKey{"asset", "", {.otherwise = "its own"}};
constexpr Param<std::string> kPinnedAssetKey{"asset", ""};
constexpr Param<Vec3> kAtKey{"at", "", kAnyPlace};
constexpr Param<Vec3> kColorTrait{"color", ""};
constexpr Param<Metres> kAboveKey{"above_ground", "", {.otherwise = "it keeps its height"}};

Quat rotation_in(Section& section, std::string_view key) {
  const Setting* list = section.find(key);
  if (list == nullptr) {
    return {};
  }
  const auto is_part = [](const Setting& part) { return part.is_number() && std::abs(part.number) <= 1.001; };
  const std::vector<Setting>& parts = list->items;
  if (parts.size() == 4 && std::ranges::all_of(parts, is_part)) {
    const Quat rotation{parts[0].number, parts[1].number, parts[2].number, parts[3].number};
    const double square = (rotation * inverse(rotation)).w;
    if (std::abs(square - 1) < 0.05) {
      return std::abs(square - 1) < 1e-12 ? rotation : normalized(rotation);
    }
  }
  section.report(list->where,
                 fmt::format("{} must be a quaternion of length 1, such as [0, 0, 0.707, 0.707]", in_quotes(key)));
  return {};
}

Attributes pinned_attributes(const Setting& table) {
  Attributes attributes = attributes_from({&table, 1}, {kTraits[0], kTraits[1], kTraits[2], kTraits[3]});
  for (const std::string_view name : kTraits) {
    if (const Setting* given = table.find(name); given != nullptr && name == kColorTrait.name) {
      const Vec3 color = read_setting(kColorTrait, *given);
      attributes.set(name, {ValueType::vector, {color.x + 0.0, color.y + 0.0, color.z + 0.0}});
    } else if (given != nullptr) {
      attributes.set(name, {ValueType::number, {read_setting(Param<double>{name, ""}, *given) + 0.0}});
    }
  }
  return attributes;
}

Pinned read_pin(const Setting& table, const std::string& title, std::vector<Diagnostic>& problems) {
  Section section(table, title, {"asset", "at", "above_ground", "rotation", "scale", "attributes"}, problems);
  Pinned pin{section[kPinnedAssetKey].value_or(""),
             {section[kAtKey].value_or(Vec3{}), rotation_in(section, "rotation"), section[kScaleKey].value_or(Vec3{})},
             section[kAboveKey]};
  section.attempt(table.where, [&] { pin.attributes = pinned_attributes(section.table("attributes")); });
  return pin;
}

Override read_override(const Setting& entry, std::vector<Diagnostic>& problems) {
  const std::string title = "instance " + entry.key;
  Section section(entry, title, {"spawn", "from", "delete", "pin", "place", "to", "lift", "turn", "scale", "asset"},
                  problems);
  if (!id_from(entry.key)) {
    section.report(entry.where, "that is no id; write its 16 hexadecimal digits");
  }
  const Setting* pin = section.find(section.find("place") != nullptr ? "place" : "pin");
  return {.id = id_from(entry.key).value_or(0),
          .spawn = section[kSpawnKey].value_or(""),
          .from = section[kFromKey].value_or(Vec2{}),
          .where = entry.where,
          .deleted = section[kDeleteKey].value_or(false),
          .pin = pin != nullptr ? std::optional(read_pin(*pin, title, problems)) : std::nullopt,
          .placed = section.find("place") != nullptr,
          .to = section[kToKey],
          .lift = section[kLiftKey].value_or(0),
          .turn = rotation_in(section, "turn"),
          .scale = section[kScaleKey].value_or(Vec3{}),
          .asset = section[kSwapKey].value_or("")};
}

struct OverrideFile {
  std::vector<Override> edits;
  std::vector<Diagnostic> problems;

  std::size_t bytes() const { return sizeof(OverrideFile) + edits.size() * sizeof(Override); }
};

std::shared_ptr<const OverrideFile> read_override_file(const FileView& files, const std::filesystem::path& path) {
  return files.decoded<OverrideFile>(path, "overrides in " + utf8(path), [&](const std::string& /*bytes*/) {
    OverrideFile file;
    const Setting root = read_versioned_toml(files, path, kOverrideFormat);
    for (const Setting& entry : Section(root, "", {"format", "instances"}, file.problems).table("instances").items) {
      file.edits.push_back(read_override(entry, file.problems));
    }
    return file;
  });
}

}  // namespace

std::string override_text(const Override& edit) {
  const auto vector = [](Vec3 v) { return toml_numbers({v.x, v.y, v.z}); };
  const auto rotation = [](Quat q) { return toml_numbers({q.x, q.y, q.z, q.w}); };
  std::string text = fmt::format("[instances.{}]\n", id_text(edit.id));
  const auto add = [&](bool wanted, std::string_view key, const std::string& value) {
    text += wanted ? fmt::format("{} = {}\n", key, value) : "";
  };
  add(true, "spawn", toml_string(edit.spawn));
  add(true, "from", toml_numbers({edit.from.x, edit.from.y}));
  add(edit.deleted, "delete", "true");
  if (const std::optional<Pinned>& pin = edit.pin) {
    add(true, edit.placed ? "place" : "pin",
        fmt::format("{{ asset = {}, at = {}, {}rotation = {}, scale = {}{} }}", toml_string(pin->asset),
                    vector(pin->pose.position),
                    pin->above_ground ? "above_ground = " + toml_number(*pin->above_ground) + ", " : "",
                    rotation(pin->pose.rotation), vector(pin->pose.scale),
                    pin->attributes.size() > 0 ? ", attributes = " + toml_attributes(pin->attributes, 0) : ""));
  }
  add(edit.to.has_value(), "to", toml_numbers({edit.to.value_or(Vec2{}).x, edit.to.value_or(Vec2{}).y}));
  add(edit.lift != 0, "lift", toml_number(edit.lift));
  add(edit.turn != Quat(), "turn", rotation(edit.turn));
  add(edit.scale != Vec3{1, 1, 1}, "scale", vector(edit.scale));
  add(!edit.asset.empty(), "asset", toml_string(edit.asset));
  return text;
}

std::filesystem::path override_file(const std::filesystem::path& world_folder, const Override& edit) {
  if (!edit.where.file.empty()) {
    return utf8_path(edit.where.file);
  }
  return world_folder / "overrides" /
         utf8_path(fmt::format("{}_{}.toml", square_index(edit.from.x, kOverrideTile),
                               square_index(edit.from.y, kOverrideTile)));
}

Overrides read_overrides(const FileView& files, const std::filesystem::path& world_folder,
                         std::vector<Diagnostic>& problems) {
  Overrides all;
  std::map<std::uint64_t, Location> seen;
  for (const std::filesystem::path& path : files.list(world_folder / "overrides", ".toml")) {
    try {
      const auto file = read_override_file(files, path);
      std::ranges::copy(file->problems, std::back_inserter(problems));
      for (const Override& edit : file->problems.empty() ? std::span(file->edits) : std::span<const Override>()) {
        if (const auto [other, is_new] = seen.emplace(edit.id, edit.where); !is_new) {
          problems.push_back({edit.where, fmt::format("instance {} is edited at {}:{} too; remove one of them",
                                                      id_text(edit.id), other->second.file, other->second.line)});
        }
        all[edit.spawn].push_back(edit);
      }
    } catch (const Error& error) {
      std::ranges::copy(error.diagnostics(), std::back_inserter(problems));
    }
  }
  return all;
}

}  // namespace croft
