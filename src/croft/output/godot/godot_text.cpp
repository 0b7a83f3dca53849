#include "croft/output/godot/godot_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "croft/core/hash.hpp"
#include "croft/data/model.hpp"
#include "croft/formats/glb_file.hpp"
#include "croft/formats/gltf_axes.hpp"

namespace croft {
namespace {

// Format 4, from Godot 4.3, has bytes in base64.
constexpr int kGodotFormat = 4;

std::string godot_id(std::string_view type, std::string_view purpose) {
  return fmt::format("{}_{:016x}", type, hash_text(purpose));
}

// Godot takes "3" for a whole number.
std::string godot_float(double number) {
  const std::string text = fmt::to_string(number);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace

std::string godot_floats(std::span<const float> numbers) { return fmt::format("{}", fmt::join(numbers, ", ")); }

std::string godot_vectors(std::span<const Vec3> places) {
  std::vector<float> numbers;
  std::ranges::for_each(places,
                        [&](Vec3 place) { std::ranges::copy(to_float3(to_gltf(place)), std::back_inserter(numbers)); });
  return fmt::format("PackedVector3Array({})", godot_floats(numbers));
}

std::array<float, 12> godot_rows(const Affine& map) {
  const std::array columns{to_gltf(map.x), to_gltf(map.z), -to_gltf(map.y), to_gltf(map.shift)};
  std::array<float, 12> rows;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    rows.at(at) = to_float3(columns.at(at % 4)).at(at / 4);
  }
  return rows;
}

std::string godot_transform(const Affine& map) {
  const std::array<float, 12> n = godot_rows(map);
  // With all its digits, for a Godot that is built with doubles.
  const Vec3 shift = to_gltf(map.shift) + Vec3{};
  const bool is_far = length(shift) > 4096;
  return fmt::format("Transform3D({}, {})",
                     godot_floats(std::array{n[0], n[1], n[2], n[4], n[5], n[6], n[8], n[9], n[10]}),
                     is_far ? fmt::format("{}, {}, {}", shift.x, shift.y, shift.z) : godot_floats(to_float3(shift)));
}

std::string godot_bytes(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U; };
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const unsigned group = byte(at) << 16 | byte(at + 1) << 8 | byte(at + 2);
    for (std::size_t digit = 0; digit < 4 && at + digit <= bytes.size(); ++digit) {
      text[at / 3 * 4 + digit] = kDigits[group >> (18 - 6 * digit) & 63];
    }
  }
  return fmt::format(R"(PackedByteArray("{}"))", text);
}

std::string godot_value(const Values& values, std::size_t row) {
  const auto& [x, y, z, w] = values.parts;
  switch (values.type) {
    case ValueType::boolean:
      return x[row] != 0 ? "true" : "false";
    case ValueType::integer:
      return fmt::format("{:.0f}", x[row]);
    case ValueType::number:
      return godot_float(x[row]);
    case ValueType::vector:
      return fmt::format("Vector3({}, {}, {})", x[row], y[row], z[row]);
    case ValueType::rotation:
      return fmt::format("Quaternion({}, {}, {}, {})", x[row], y[row], z[row], w[row]);
    case ValueType::text:
      break;
  }
  return json_string(values.text(row));
}

std::string godot_attributes(const Attributes& attributes, std::size_t row) {
  std::vector<std::string> entries;
  for (const auto& [name, values] : attributes) {
    entries.push_back(fmt::format("{}: {}", json_string(name), godot_value(values, row)));
  }
  return fmt::format("{{{}}}", fmt::join(entries, ", "));
}

GodotFile::GodotFile(std::string_view path) {
  for (auto depth = std::ranges::count(path, '/'); depth > 0; --depth) {
    to_top_ += "../";
  }
}

std::string GodotFile::external(std::string_view type, const std::string& path) {
  const std::string id = godot_id(type, path);
  externals_[id] = fmt::format("[ext_resource type=\"{}\" path={} id=\"{}\"]\n", type,
                               json_string(path.starts_with("res://") ? path : to_top_ + path), id);
  return fmt::format(R"(ExtResource("{}"))", id);
}

std::string GodotFile::inner(std::string_view type, std::string_view purpose, std::string_view properties) {
  const std::string id = godot_id(type, purpose);
  fmt::format_to(std::back_inserter(inners_), "\n[sub_resource type=\"{}\" id=\"{}\"]\n{}", type, id, properties);
  return fmt::format(R"(SubResource("{}"))", id);
}

void GodotFile::node(const std::string& path, std::string_view type, std::string_view properties) {
  const std::size_t slash = path.rfind('/');
  const std::string parent = slash == std::string::npos ? "." : path.substr(0, slash);
  if (parent != "." && !paths_.contains(parent)) {
    node(parent, "Node3D", "");
  }
  paths_.insert(path);
  fmt::format_to(std::back_inserter(nodes_), "\n[node name=\"{}\" {}]\n{}", path.substr(slash + 1),
                 type.starts_with("ExtResource") ? fmt::format(R"(parent="{}" instance={})", parent, type)
                                                 : fmt::format(R"(type="{}" parent="{}")", type, parent),
                 properties);
}

std::string GodotFile::resources() const {
  std::string lines = externals_.empty() ? "" : "\n";
  std::ranges::for_each(externals_, [&](const auto& external) { lines += external.second; });
  return lines + inners_;
}

std::string GodotFile::as_scene(std::string_view root, std::string_view type, std::string_view properties) const {
  return fmt::format("[gd_scene format={}]\n{}\n[node name=\"{}\" type=\"{}\"]\n{}{}", kGodotFormat, resources(), root,
                     type, properties, nodes_);
}

std::string GodotFile::as_resource(std::string_view type, std::string_view properties) const {
  return fmt::format("[gd_resource type=\"{}\" format={}]\n{}\n[resource]\n{}", type, kGodotFormat, resources(),
                     properties);
}

}  // namespace croft
