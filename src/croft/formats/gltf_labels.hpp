#pragma once

#include <array>
#include <map>
#include <span>
#include <string>

#include "croft/formats/assembly.hpp"
#include "croft/formats/gltf_document.hpp"

namespace croft {

/// One value of a glTF node.
struct GltfLabel {
  ValueType type = ValueType::boolean;
  std::array<double, 4> numbers{};
  std::string text;
  /// Whether it is only a word of a name.
  bool is_word = false;
};

using GltfLabels = std::map<std::string, GltfLabel>;

/// A node's `name`, its tags as bools, and its own and its mesh's extras. Its tags are those of its parent, the words
/// of its name in lower case, the entries of the extra `tags`, and every extra that is true.
GltfLabels labels_of(const GltfDocument& document, const tinygltf::Node& node, const GltfLabels& parent,
                     const AssemblyOptions& options);

/// Only the name, and its words.
GltfLabels labels_of_name(const std::string& name, const AssemblyOptions& options);

/// Blender makes names distinct with ".001".
std::string without_copy_number(const std::string& name);

/// A row for each. A label that is of several types becomes text, but a word of a name gives way to an extra.
/// Throws an Error at `file` if the columns are too many to hold for the `parts` that will share these rows.
Attributes label_columns(std::span<const GltfLabels> rows, std::size_t parts, const Location& file);

}  // namespace croft
