#include "croft/graph/parts/part_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "croft/core/hash.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/region.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/graph/section.hpp"
#include "croft/graph/setting_attributes.hpp"
#include "croft/graph/toml_settings.hpp"

namespace croft {
namespace {

constexpr Param<bool> kFollowGround{"follow_ground", "", {.initial = 0}};
constexpr Param<std::string> kPartAsset{"asset", ""};
constexpr Param<Vec3> kPartAt{"at", "", {.initial = {0, 0, 0}, .min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};
constexpr Param<Vec3> kPartRotation{"rotation", "", {.initial = {0, 0, 0}, .min = -3600, .max = 3600}};
constexpr Param<Vec3> kPartScale{"scale", "", {.initial = 1, .min = -1e4, .max = 1e4, .uniform = true}};
constexpr Param<Texts> kPartTags{"tags", "", {.otherwise = "none"}};

// A copy has its name from its target.
constexpr auto kNoTags = std::to_array<std::string_view>(
    {"", "name", "marker", kAssetAttribute, kAssemblyAttribute, kPartAttribute, kAboveGroundAttribute});

WrittenPart read_part(const Setting& entry, std::vector<Diagnostic>& problems) {
  Section section(entry, "part " + in_quotes(entry.key), {"asset", "at", "rotation", "scale", "tags"}, problems);
  WrittenPart part{.name = entry.key,
                   .asset = section[kPartAsset].value_or(""),
                   .pose = {section[kPartAt].value_or(Vec3{}), from_angles(section[kPartRotation].value_or(Vec3{})),
                            section[kPartScale].value_or(Vec3{})},
                   .tags = section[kPartTags].value_or(Texts()),
                   .where = entry.where};
  for (const std::string& tag : part.tags) {
    if (is_reserved(tag) || std::ranges::count(kNoTags, tag) > 0) {
      section.report(entry.where,
                     fmt::format("{} cannot be a tag, as it means something else; use another word", in_quotes(tag)));
    }
  }
  return part;
}

Setting attribute_row(const PartFile& file, const WrittenPart& part) {
  Setting row{.where = part.where};
  const auto add = [&](std::string_view key, Setting value) { row.items.emplace_back(std::move(value)).key = key; };
  add(kPartAttribute, Setting::of_text(part.name));
  if (file.path.parent_path().filename() == kAssemblyFolder) {
    add(kAssemblyAttribute, Setting::of_text(utf8(file.path.stem())));
  }
  if (file.follows_ground) {
    add(kAboveGroundAttribute, Setting::of_number(part.pose.position.z));
  }
  Setting tags{.kind = Setting::Kind::list};
  std::ranges::transform(part.tags, std::back_inserter(tags.items), Setting::of_text);
  add("tags", std::move(tags));
  return row;
}

}  // namespace

const WrittenPart& PartFile::named(std::string_view name) const {
  if (const auto found = std::ranges::find(parts, name, &WrittenPart::name); found != parts.end()) {
    return *found;
  }
  std::vector<std::string> names;
  std::ranges::transform(parts, std::back_inserter(names), &WrittenPart::name);
  throw Error({utf8(path)}, fmt::format("there is no part {}; {}", in_quotes(name), suggest(name, names)));
}

PartFile read_part_file(const FileView& files, const std::filesystem::path& path) {
  std::vector<Diagnostic> problems;
  const Setting root = read_versioned_toml(files, path, kPartFormat);
  Section section(root, "", {"format", "follow_ground", "parts"}, problems);
  PartFile file{path, section[kFollowGround].value_or(false)};
  for (const Setting& entry : section.table("parts").items) {
    file.parts.push_back(read_part(entry, problems));
  }
  return problems.empty() ? file : throw Error(problems);
}

Assembly assembly_of(const PartFile& file) {
  Assembly assembly;
  std::vector<Setting> rows;
  for (const WrittenPart& part : file.parts) {
    assembly.parts.push_back({.key = hash_text(part.name),
                              .pose = part.pose,
                              .look = static_cast<std::uint32_t>(assembly.looks.size()),
                              .line = part.where.line});
    assembly.looks.push_back({.names = {part.asset}, .is_named_asset = true});
    rows.push_back(attribute_row(file, part));
  }
  assembly.attributes = attributes_from(rows);
  return assembly;
}

}  // namespace croft
