#include "croft/world/override_batch.hpp"

#include <fmt/core.h>

#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/toml_settings.hpp"
#include "croft/world/merging/shared_worlds.hpp"
#include "croft/world/override_entries.hpp"
#include "croft/world/override_files.hpp"
#include "croft/world/toml_spans.hpp"
#include "croft/world/toml_text.hpp"

namespace croft {
namespace {

using EntryTexts = std::map<std::uint64_t, std::string>;

void add_differences(const Setting& was, const Setting& now, std::vector<TomlChange>& changes) {
  for (const Setting& old : was.items) {
    if (now.find(old.key) == nullptr) {
      changes.push_back({{"instances", was.key, old.key}});
    }
  }
  for (const Setting& value : now.items) {
    if (const Setting* old = was.find(value.key); old == nullptr || !same_value(*old, value)) {
      changes.push_back({{"instances", was.key, value.key}, value});
    }
  }
}

// Takes the entries that the text has out of `entries`.
void change_known_entries(TomlText& text, EntryTexts& entries) {
  std::vector<TomlChange> changes;
  const Setting* known = text.find({"instances"});
  for (const Setting& was : known != nullptr ? std::span(known->items) : std::span<const Setting>()) {
    const auto entry = entries.extract(id_from(was.key).value_or(0));
    if (entry && entry.mapped().empty()) {
      changes.push_back({.path = {"instances", was.key}, .takes_comments = true});
    } else if (entry) {
      add_differences(was, parse_toml(entry.mapped(), "").items[0].items[0], changes);
    }
  }
  text.change(std::move(changes));
}

// In order of id, so that two people's additions seldom touch the same lines.
std::string with_new_entries(const std::string& text, const EntryTexts& entries) {
  const std::string_view ending = line_end_of(text);
  std::string changed;
  std::size_t copied = 0;
  auto next = entries.begin();
  for (const TomlPlace& place : statements_in(text)) {
    const bool opens_entry = place.is_heading() && place.path.size() == 2;
    for (; opens_entry && next != entries.end() && next->first < id_from(place.path[1]); ++next) {
      changed.append(text, copied, place.note.begin - copied).append(with_line_ends_of(ending, next->second + '\n'));
      copied = place.note.begin;
    }
  }
  changed.append(text, copied);
  for (; next != entries.end(); ++next) {
    changed += with_line_ends_of(ending, (changed.ends_with('\n') ? "\n" : "\n\n") + next->second);
  }
  return changed;
}

}  // namespace

void OverrideBatch::put(std::uint64_t id, const std::optional<Override>& edit) {
  if (edit) {
    entries_[override_file(world_.folder(), *edit)][id] = override_text(*edit);
  } else if (const Override* old = override_of(world_, id)) {
    entries_[utf8_path(old->where.file)][id] = "";
  }
}

FileView OverrideBatch::written_to(FileView files) const {
  for (auto [path, entries] : entries_) {
    const std::string bytes = files.version(path) ? files.read(path) : fmt::format("format = {}\n", kOverrideFormat);
    TomlText text(decode_text(bytes), utf8(path));
    text.give_headings("instances");
    change_known_entries(text, entries);
    const bool stays = !entries.empty() || !text.keys_in({"instances"}).empty() ||
                       text.text().find('#') != std::string::npos || merging::is_shared_world(files, world_.folder());
    files = files.with(
        path, stays ? std::optional(encode_text(with_new_entries(text.text(), entries), bytes)) : std::nullopt);
  }
  std::vector<Diagnostic> problems;
  read_overrides(files, world_.folder(), problems);
  // Its line is in a text that will never be saved.
  return problems.empty() ? files : throw Error(problems[0].message);
}

}  // namespace croft
