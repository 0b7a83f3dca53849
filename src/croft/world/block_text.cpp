#include "croft/world/block_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"

namespace croft {
namespace {

constexpr auto kBlockKeyOrder = std::to_array<std::string_view>(
    {"parent", "mode", "at", "yaw", "pitch", "roll", "material", "face_materials", "vertices", "faces"});

// Keys that are not listed go just above the long ones.
std::span<const std::string_view> block_keys_after(std::string_view key) {
  const auto own = std::ranges::find(kBlockKeyOrder, key);
  return own != kBlockKeyOrder.end() ? std::span(own + 1, kBlockKeyOrder.end()) : std::span(kBlockKeyOrder).last(2);
}

// So that a block that is moved or turned back has the text that it had.
bool goes_without_saying(const Setting& entry) {
  const std::string value = toml_value(entry);
  return value == "[0, 0, 0]" ? entry.key == "at"
                              : value == "0" && (entry.key == "yaw" || entry.key == "pitch" || entry.key == "roll");
}

template <class Items, class Make>
Setting list_setting(const Items& items, const Make& make) {
  Setting list{.kind = Setting::Kind::list};
  std::ranges::transform(items, std::back_inserter(list.items), make);
  return list;
}

Setting vector_setting(Vec3 vector) {
  return list_setting(std::array{vector.x, vector.y, vector.z}, Setting::of_number);
}

Setting loop_setting(const std::vector<std::uint32_t>& loop) { return list_setting(loop, Setting::of_integer); }

TomlText::Path block_path(const std::string& name) { return {"blocks", name}; }

std::optional<TomlText::Path> block_path_if_any(const std::string& name) {
  return name.empty() ? std::nullopt : std::optional(block_path(name));
}

void change_table(TomlText& text, const Setting& was, const Setting& now) {
  for (const Setting& entry : was.items) {
    if (now.find(entry.key) == nullptr) {
      text.replace_table({"blocks", was.key, entry.key}, "");
    }
  }
  for (const Setting& entry : now.items) {
    const Setting* old = was.find(entry.key);
    if (old != nullptr ? toml_value(*old) == toml_value(entry) : goes_without_saying(entry)) {
      continue;
    }
    if (goes_without_saying(entry) && !text.has_comment({"blocks", was.key, entry.key})) {
      text.replace_table({"blocks", was.key, entry.key}, "");
    } else {
      text.set(block_path(was.key), entry, block_keys_after(entry.key));
    }
  }
}

}  // namespace

void set_key(Setting& table, std::string_view key, std::optional<Setting> value) {
  std::erase_if(table.items, [&](const Setting& item) { return item.key == key; });
  if (value) {
    value->key = key;
    const auto later = std::ranges::find_first_of(table.items, block_keys_after(key), {}, &Setting::key);
    table.items.insert(later, std::move(*value));
  }
}

void set_place(Setting& table, const BlockPlace& place) {
  set_key(table, "at", vector_setting(place.at));
  set_key(table, "yaw", Setting::of_number(place.angles.z));
  set_key(table, "pitch", Setting::of_number(place.angles.y));
  set_key(table, "roll", Setting::of_number(place.angles.x));
}

void set_model_scale(Setting& table, Vec3 scale) {
  const bool is_even = scale.x == scale.y && scale.y == scale.z;
  set_key(table, "model_scale",
          is_even && scale.x == 1 ? std::nullopt
                                  : std::optional(is_even ? Setting::of_number(scale.x) : vector_setting(scale)));
}

void set_solid(Setting& table, const Solid& solid) {
  Setting painted;
  for (std::uint32_t material = 1; material < solid.materials.size(); ++material) {
    std::vector<std::uint32_t> faces;
    for (std::uint32_t face = 0; face < solid.faces.size(); ++face) {
      if (solid.faces[face].material == material) {
        faces.push_back(face);
      }
    }
    if (!faces.empty()) {
      painted.items.emplace_back(loop_setting(faces)).key = solid.materials[material].name;
    }
  }
  set_key(table, "face_materials", painted.items.empty() ? std::nullopt : std::optional(painted));
  set_key(table, "vertices", list_setting(solid.vertices, vector_setting));
  set_key(table, "faces", list_setting(solid.faces, [](const Face& face) {
            return face.loops.size() == 1 ? loop_setting(face.loops[0]) : list_setting(face.loops, loop_setting);
          }));
}

BlockText::BlockText(FileView files, std::filesystem::path path)
    : files_(std::move(files)),
      path_(std::move(path)),
      text_(files_.version(path_) ? decode_text(files_.read(path_)) : "format = 1\n", utf8(path_)) {
  text_.give_headings("blocks");
}

TomlText& BlockText::text() {
  if (!changes_.empty()) {
    std::set<std::string> names;
    std::ranges::for_each(changes_, [&](const auto& change) { names.insert(change.first); });
    text_.edit_tables("blocks", names, [&](const std::string& name, TomlText& piece) {
      change_table(piece, changes_.at(name).first, changes_.at(name).second);
    });
    changes_.clear();
  }
  text_.cut_each(std::exchange(removals_, {}));
  return text_;
}

void BlockText::change(const Setting& was, const Setting& now) { changes_[was.key] = {was, now}; }

void BlockText::insert(std::span<const Setting> tables, const std::string& before) {
  std::string lines;
  for (const Setting& table : tables) {
    lines += fmt::format("{}[blocks.{}]\n", lines.empty() ? "" : "\n", toml_key(table.key));
    for (const Setting& entry : table.items) {
      lines += goes_without_saying(entry) ? "" : toml_entry(entry);
    }
  }
  text().replace_table(block_path(tables[0].key), lines, block_path_if_any(before));
}

void BlockText::move(std::span<const std::string> names, const std::string& before) {
  if (names.empty()) {
    return;
  }
  std::set<TomlPath> paths;
  std::ranges::transform(names, std::inserter(paths, paths.end()), block_path);
  const std::map<TomlPath, std::string> written = text().cut_each(paths);
  std::string lines;
  for (const std::string& name : names) {
    lines.append(lines.empty() ? "" : "\n") += written.at(block_path(name));
  }
  text().replace_table(block_path(names[0]), lines, block_path_if_any(before));
}

void BlockText::remove(const std::string& name) { removals_.insert(block_path(name)); }

void BlockText::set_color(const std::string& material, const Setting& color) {
  Setting entry = color;
  entry.key = "color";
  text().give_headings("materials");
  if (std::ranges::count(text().keys_in({"materials"}), material) > 0) {
    text().set({"materials", material}, entry);
    return;
  }
  const std::vector<std::string> blocks = text().keys_in({"blocks"});
  text().replace_table({"materials", material},
                       fmt::format("[materials.{}]\n{}", toml_key(material), toml_entry(entry)),
                       block_path_if_any(blocks.empty() ? "" : blocks[0]));
}

FileView BlockText::finish() {
  FileView changed = files_.with(path_, encode_text(text().text(), files_.version(path_) ? files_.read(path_) : ""));
  try {
    read_block_file(changed, path_);
  } catch (const Error& error) {
    // Its line is in a text that will never be saved.
    throw Error({utf8(path_)}, error.diagnostics()[0].message);
  }
  return changed;
}

FileView with_block_table(const FileView& files, const FoundBlock& found, const Setting& table) {
  BlockText text(files, found.file->path);
  text.change(found.block->keys, table);
  return text.finish();
}

}  // namespace croft
