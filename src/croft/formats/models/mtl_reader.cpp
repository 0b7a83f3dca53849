#include "croft/formats/models/mtl_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/file_kind.hpp"
#include "croft/formats/models/side_files.hpp"

namespace croft {
namespace {

double share_in(const ObjLines& lines, std::size_t word) { return std::clamp(lines.number(word), 0.0, 1.0); }

// One number is a grey.
Vec3 mtl_color(const ObjLines& lines) {
  const auto channel = [&](std::size_t word) {
    return std::max(lines.number(lines.words().size() == 1 ? 0 : word), 0.0);
  };
  return {channel(0), channel(1), channel(2)};
}

struct MapOptions {
  TextureUse use;
  bool is_clamped = false;
  /// How many words they take up, before the file's name.
  std::size_t words = 0;
};

MapOptions map_options(const std::vector<std::string_view>& words) {
  constexpr std::array<std::string_view, 9> kOfOneWord{"-blendu", "-blendv",  "-boost", "-cc",        "-clamp",
                                                       "-texres", "-imfchan", "-type",  "-colorspace"};
  constexpr std::array<std::string_view, 5> kOfNumbers{"-o", "-s", "-t", "-mm", "-bm"};
  MapOptions options;
  std::size_t& at = options.words;
  while (at + 2 < words.size()) {
    const std::string_view option = words[at];
    if (std::ranges::count(kOfOneWord, option) > 0) {
      options.is_clamped = option == "-clamp" ? words[at + 1] == "on" : options.is_clamped;
      at += 2;
      continue;
    }
    if (std::ranges::count(kOfNumbers, option) == 0) {
      break;
    }
    std::vector<double> numbers;
    for (++at; at + 1 < words.size() && numbers.size() < (option == "-bm" ? 1U : 3U) && obj_number(words[at]); ++at) {
      numbers.push_back(*obj_number(words[at]));
    }
    numbers.resize(3, option == "-o" ? 0 : 1);
    options.use.offset = option == "-o" ? Vec2{numbers[0], numbers[1]} : options.use.offset;
    options.use.scale = option == "-s" ? Vec2{numbers[0], numbers[1]} : options.use.scale;
    options.use.strength = option == "-bm" ? numbers[0] : options.use.strength;
  }
  // OBJ's pictures start at the bottom.
  options.use.offset.y = 1 - options.use.scale.y - options.use.offset.y;
  return options;
}

}  // namespace

void MtlLibraries::add(const ObjLines& statement) {
  has_library_ = true;
  // Spaces part several files, or are in the name of one.
  if (const auto whole = find_side_file(files_, utf8_path(statement.place().file), statement.rest())) {
    read(*whole);
    return;
  }
  for (const std::string_view word : statement.words()) {
    if (const auto path = find_side_file(files_, utf8_path(statement.place().file), std::string(word))) {
      read(*path);
    } else if (word.data() == statement.words().back().data() || word.find('.') != std::string_view::npos) {
      is_complete_ = false;
      warnings_.push_back(
          {statement.place(),
           fmt::format("{} is missing, so materials are plain; put it beside this file", in_quotes(statement.rest()))});
    }
  }
}

void MtlLibraries::read(const std::filesystem::path& path) {
  ObjLines lines(path, files_.read(path));
  Material* material = nullptr;
  while (lines.next()) {
    if (lines.keyword() == "newmtl") {
      material = &(materials_[lines.rest()] = {.name = lines.rest(), .color = {1, 1, 1, 1}});
      has_roughness_ = has_opacity_ = false;
    } else if (material != nullptr) {
      apply(lines, *material);
    }
  }
}

void MtlLibraries::apply(const ObjLines& lines, Material& material) {
  const std::string& keyword = lines.keyword();
  if (keyword == "kd") {
    const Vec3 color = mtl_color(lines);
    material.color = {std::min(color.x, 1.0), std::min(color.y, 1.0), std::min(color.z, 1.0), material.color[3]};
  } else if (keyword == "ke") {
    const Vec3 glow = mtl_color(lines);
    const double strength = material.emissive_strength = std::max({1.0, glow.x, glow.y, glow.z});
    material.emissive = {glow.x / strength, glow.y / strength, glow.z / strength};
  } else if (keyword == "d") {
    material.color[3] = share_in(lines, lines.words().size() == 2 ? 1 : 0);
    has_opacity_ = true;
  } else if (keyword == "tr" && !has_opacity_) {
    // Some programs write opacity here, and nobody models what cannot be seen.
    material.color[3] = share_in(lines, 0) < 1 ? 1 - share_in(lines, 0) : 1;
  } else if (keyword == "ns" && !has_roughness_) {
    material.roughness = 1 - std::sqrt(std::clamp(lines.number(0) / 1000, 0.0, 1.0));
  } else if (keyword == "pr") {
    material.roughness = share_in(lines, 0);
    has_roughness_ = true;
  } else if (keyword == "pm") {
    material.metallic = share_in(lines, 0);
  } else if (keyword == "map_kd") {
    material.color_map = read_map(lines);
  } else if (keyword == "map_ke") {
    material.emissive_map = read_map(lines);
  } else if (keyword == "norm") {
    material.normal_map = read_map(lines);
  } else if (keyword == "map_d") {
    material.alpha = Material::Alpha::mask;
  }
}

TextureUse MtlLibraries::read_map(const ObjLines& lines) {
  auto [use, is_clamped, skipped] = map_options(lines.words());
  const std::string name = lines.rest(skipped);
  const auto leave_out = [&](const std::string& problem) {
    warnings_.push_back({lines.place(), fmt::format("a texture is left out: {} {}", in_quotes(name), problem)});
    return TextureUse{};
  };
  const std::optional<std::filesystem::path> path = find_side_file(files_, utf8_path(lines.place().file), name);
  if (!path) {
    return leave_out("is missing; put it beside this file");
  }
  std::shared_ptr<const Texture>& texture = textures_[{*path, is_clamped}];
  if (!texture) {
    std::string bytes = files_.read(*path);
    const FileKind kind = kind_of_file(bytes);
    if (kind != FileKind::png && kind != FileKind::jpeg) {
      return leave_out(wrong_kind_message(kind, "a PNG or a JPEG", "convert it to one"));
    }
    const Texture::Wrap wrap = is_clamped ? Texture::Wrap::clamp : Texture::Wrap::repeat;
    texture = std::make_shared<Texture>(Texture{std::move(bytes), texture_media_type(kind), wrap, wrap});
  }
  use.texture = texture;
  return use;
}

Material MtlLibraries::find(const std::string& name, const Location& used_at) {
  auto found = materials_.find(name);
  if (found == materials_.end()) {
    found = materials_.find(std::string(trimmed(name.substr(0, name.find('#')))));
  }
  if (found == materials_.end()) {
    if (has_library_ && is_complete_ && !name.empty()) {
      warnings_.push_back(
          {used_at, fmt::format("material {} is in no MTL file, so it is plain; export both again", in_quotes(name))});
    }
    return {.name = name.empty() ? "plain" : name, .color = {0.5, 0.5, 0.5, 1}};
  }
  Material material = found->second;
  // Maya writes black where a picture takes the colour's place.
  if (auto& color = material.color; material.color_map.texture && color[0] + color[1] + color[2] == 0) {
    color = {1, 1, 1, color[3]};
  }
  if (material.emissive_map.texture && material.emissive == Vec3{}) {
    material.emissive = {1, 1, 1};
  }
  material.alpha = material.color[3] < 1 ? Material::Alpha::blend : material.alpha;
  return material;
}

}  // namespace croft
