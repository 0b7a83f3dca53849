#include "croft/output/folders/export_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/hash.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/models/plain_materials.hpp"

namespace croft {
namespace {

bool is_letter(char letter) { return 'a' <= (letter | 0x20) && (letter | 0x20) <= 'z'; }

std::string with_hash(const std::string& safe, std::string_view name) {
  return fmt::format("{}_{:08x}", safe, hash_text(name) >> 32);
}

}  // namespace

std::string safe_name(std::string_view name) {
  constexpr std::size_t kLongest = 48;
  std::string safe = name.empty() || !is_letter(name[0]) ? "n" : "";
  for (const char letter : name.substr(0, kLongest)) {
    if (is_letter(letter) || ('0' <= letter && letter <= '9') || letter == '_') {
      safe += letter;
    } else if (!safe.ends_with('_')) {
      safe += '_';
    }
  }
  return safe == name ? safe : with_hash(safe, name);
}

std::string safe_file_name(const std::string& name, std::span<const std::string_view> all) {
  constexpr std::array<std::string_view, 4> kWindowsDevices{"con", "prn", "aux", "nul"};
  const std::string lower = in_lower_case(name);
  const bool is_device =
      std::ranges::count(kWindowsDevices, lower) > 0 ||
      (lower.size() == 4 && (lower.starts_with("com") || lower.starts_with("lpt")) && !is_letter(lower[3]));
  const bool has_twin = lower != name && std::ranges::any_of(all, [&](std::string_view other) {
                          return other != name && in_lower_case(std::string(other)) == lower;
                        });
  return is_device || has_twin ? with_hash(safe_name(name), name) : safe_name(name);
}

std::string safe_file_name(const Asset& asset, std::span<const Asset> all) {
  std::vector<std::string_view> names(all.size());
  std::ranges::transform(all, names.begin(), &Asset::name);
  return safe_file_name(asset.name, names);
}

std::string terrain_item_name(const std::string& node, int item) {
  return item > 0 ? fmt::format("{} {}", node, item) : node;
}

std::string cell_stem(const CellName& cell) { return fmt::format("{}/{}_{}", cell.size, cell.x, cell.y); }

std::string cell_label(const CellName& cell, Metres main_size) {
  std::string label =
      fmt::format("cell_{}_{}{}", cell.x, cell.y, cell.size == main_size ? "" : fmt::format("_of_{}m", cell.size));
  std::ranges::replace(label, '-', 'n');
  std::ranges::replace(label, '.', 'p');
  return label;
}

std::string texture_path(const Texture& texture) {
  return fmt::format("textures/{:016x}{}", hash_text(texture.bytes), ending_of(texture));
}

}  // namespace croft
