#include "croft/world/instances/part_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/world/blocks/block_tables.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/instances/selection.hpp"

namespace croft {
namespace {

Setting part_table(const WrittenPart& part) {
  const auto numbers = [](Vec3 v) { return list_of_numbers({v.x, v.y, v.z}); };
  Setting table{
      .items = {keyed("asset", Setting::of_text(part.asset)), keyed("at", numbers(in_millionths(part.pose.position)))}};
  if (const Vec3 degrees = in_millionths(degrees_of(Affine::from({}, part.pose.rotation, {1, 1, 1})));
      degrees != Vec3{}) {
    table.items.push_back(keyed("rotation", numbers(degrees)));
  }
  if (const Vec3 scale = in_millionths(part.pose.scale); scale != Vec3{1, 1, 1}) {
    const bool is_even = scale.x == scale.y && scale.y == scale.z;
    table.items.push_back(keyed("scale", is_even ? Setting::of_number(scale.x) : numbers(scale)));
  }
  if (!part.tags.empty()) {
    table.items.push_back(keyed("tags", list_of_texts(part.tags)));
  }
  return table;
}

std::string new_part_text(const PartFile& file) {
  std::string text =
      fmt::format("format = {}\n{}\n[parts]\n", kPartFormat, file.follows_ground ? "follow_ground = true\n" : "");
  for (const WrittenPart& part : file.parts) {
    text += fmt::format("{} = {}\n", toml_key(part.name), toml_value(part_table(part)));
  }
  return text;
}

FileView with_changed_parts(const FileView& files, const PartFile& file) {
  Draft draft(files);
  draft.text(file.path).start_table("parts", "");
  std::map<std::string, Setting> before;
  for (const WrittenPart& part : read_part_file(files, file.path).parts) {
    before[part.name] = part_table(part);
  }
  for (const WrittenPart& part : file.parts) {
    const Setting table = part_table(part);
    if (const auto was = before.extract(part.name); !was || !same_value(was.mapped(), table)) {
      draft.change(file.path, {{"parts", part.name}, table});
    }
  }
  for (const auto& gone : before) {
    draft.change(file.path, {.path = {"parts", gone.first}, .takes_comments = true});
  }
  return draft.finished();
}

}  // namespace

std::filesystem::path assembly_path(const std::filesystem::path& world_file, const std::string& name) {
  check_new_name(name);
  return world_file.parent_path() / kAssemblyFolder / (utf8_path(name + ".toml"));
}

PartFile read_saved_assembly(const std::filesystem::path& world_file, const FileView& files, const std::string& name) {
  std::vector<std::string> names;
  for (const std::filesystem::path& path : files.list(world_file.parent_path() / kAssemblyFolder, ".toml")) {
    if (names.emplace_back(utf8(path.stem())) == name) {
      return read_part_file(files, path);
    }
  }
  throw Error(fmt::format("there is no assembly {}; {}", in_quotes(name),
                          names.empty() ? "select some instances, and save them as one" : suggest(name, names)));
}

FileView with_parts(const FileView& files, const PartFile& file) {
  if (file.parts.empty()) {
    throw Error("an assembly needs at least one part; delete its copies instead");
  }
  FileView changed =
      files.version(file.path) ? with_changed_parts(files, file) : files.with(file.path, new_part_text(file));
  try {
    read_part_file(changed, file.path);
  } catch (const Error& error) {
    // Its line is in a text that will never be saved.
    throw Error(error.diagnostics()[0].message);
  }
  return changed;
}

}  // namespace croft
