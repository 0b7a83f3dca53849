#include "croft/world/brushes/layer_edits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/world/brushes/bare_ground.hpp"
#include "croft/world/brushes/targets.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/node_edits.hpp"
#include "croft/world/edits/renaming.hpp"

namespace croft {
namespace {

std::string paint_folder_of(const WrittenNode& layer) {
  return layer.body.find("paint") != nullptr ? layer.text_of("paint") : layer.id;
}

// Taking a wire away would give its reader a default, which for a mask is often everywhere.
FileView with_readers_at_zero(const WrittenWorld& world, const std::string& layer) {
  Draft draft(world.files());
  for (const WrittenNode& reader : world.main().nodes) {
    const auto texts = reworded(reader, [&](const Mention& wire) {
      const bool takes_a_number = wire.in_expression || (wire.pin != nullptr && wire.pin->kinds == kKindBits<Raster>);
      return wire.kind == Mention::Kind::node && wire.name == layer && takes_a_number ? std::optional<std::string>("0")
                                                                                      : std::nullopt;
    });
    for (const auto& [key, text] : texts) {
      reader.set(draft, key, text == "0" ? Setting::of_integer(0) : Setting::of_text(text));
    }
  }
  return draft.finished();
}

}  // namespace

const WrittenNode& layer_named(const WrittenWorld& world, const std::string& name) {
  const WrittenNode* layer = world.main().find(name);
  if (layer == nullptr || layer->role != WrittenNode::Role::layer) {
    throw Error(fmt::format("there is no layer {}; name another", in_quotes(name)));
  }
  return *layer;
}

double priority_of(const WrittenNode& layer) {
  const Setting* priority = layer.body.find("priority");
  return priority != nullptr ? priority->number : 0;
}

std::vector<std::filesystem::path> paint_files(const WrittenWorld& world, const std::string& folder) {
  std::vector<std::filesystem::path> files;
  // A layer's `paint` that is no plain name is refused by builds, and must not lead to other files here.
  if (!folder.empty() && folder.find_first_of("./\\") == std::string::npos) {
    for (const char* ending : {".png", ".toml"}) {
      std::ranges::copy(world.files().list(world.folder() / "paint" / utf8_path(folder), ending),
                        std::back_inserter(files));
    }
  }
  return files;
}

bool is_paint_folder_read(const WrittenWorld& world, const std::string& folder, const std::string& but) {
  const std::filesystem::path path = (world.folder() / "paint" / utf8_path(folder) / "").lexically_normal();
  return std::ranges::any_of(
             world.layers(),
             [&](const WrittenNode& layer) { return layer.id != but && paint_folder_of(layer) == folder; }) ||
         std::ranges::any_of(brush_targets(world), [&](const BrushTarget& target) {
           return (target.folder / "").lexically_normal() == path;
         });
}

FileView rename_layer(const WrittenWorld& world, const std::string& name, const std::string& new_name) {
  const bool has_own_paint =
      layer_named(world, name).body.find("paint") == nullptr && !is_paint_folder_read(world, name, name);
  const WrittenWorld renamed(world.file(), rename_node(world, world.main(), name, new_name).files);
  if (name == new_name || !has_own_paint || is_paint_folder_read(renamed, new_name, new_name) ||
      !paint_files(renamed, new_name).empty()) {
    return renamed.files();
  }
  Draft draft(renamed.files());
  for (const std::filesystem::path& file : paint_files(renamed, name)) {
    draft.write(world.folder() / "paint" / utf8_path(new_name) / file.filename(), renamed.files().read(file));
    draft.write(file, std::nullopt);
  }
  layer_named(renamed, new_name).set(draft, {"paint"}, std::nullopt);
  return draft.finished();
}

FileView delete_layer(const WrittenWorld& world, const std::string& name) {
  const std::string folder = paint_folder_of(layer_named(world, name));
  const WrittenWorld covered(world.file(), without_bare_ground(world, name));
  const WrittenWorld unread(world.file(), with_readers_at_zero(covered, name));
  Draft draft(delete_nodes(unread, unread.main(), {name}, {}));
  if (!is_paint_folder_read(world, folder, name)) {
    std::ranges::for_each(paint_files(world, folder), [&](const auto& file) { draft.write(file, std::nullopt); });
  }
  return draft.finished();
}

}  // namespace croft
