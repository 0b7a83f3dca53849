#include "croft/formats/gltf_labels.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "croft/core/text.hpp"
#include "croft/data/point_rows.hpp"

namespace croft {
namespace {

constexpr std::size_t kMostAssemblyLabels = 200'000'000;

GltfLabel tag_label() { return {ValueType::boolean, {1}}; }

// Runs of letters, which include all that are not ASCII.
std::vector<std::string> words_of(const std::string& name) {
  std::vector<std::string> words(1);
  for (const char letter : in_lower_case(name)) {
    if (('a' <= letter && letter <= 'z') || static_cast<unsigned char>(letter) >= 0x80) {
      words.back() += letter;
    } else {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

class LabelReader {
 public:
  LabelReader(GltfLabels& labels, const AssemblyOptions& options) : labels_(labels), options_(options) {}

  void add_name(const std::string& name) {
    const std::vector<std::string> words = words_of(name);
    for (const std::string& tag : options_.name_tags.value_or(words)) {
      const std::vector<std::string> sought = words_of(tag);
      if (!is_taken(tag) && !sought.empty() && !std::ranges::search(words, sought).empty()) {
        labels_[tag] = {.numbers = {1}, .is_word = true};
      }
    }
    labels_["name"] = {ValueType::text, {}, name};
  }

  void add_extras(const tinygltf::Value& extras) {
    for (const std::string& key : extras.Keys()) {
      const tinygltf::Value& value = extras.Get(key);
      if (key == "tags") {
        add_tags(value);
      } else if ((key == "asset" || key == "marker") && value.IsString()) {
        labels_[key] = {ValueType::text, {}, value.Get<std::string>()};
      } else {
        add_value(key, value);
      }
    }
  }

 private:
  bool is_taken(std::string_view name) const {
    return name.empty() || name == "name" || name == "asset" || name == "marker" || options_.is_reserved(name);
  }

  void set(const std::string& name, GltfLabel label) {
    labels_[is_taken(name) ? "extra_" + name : name] = std::move(label);
  }

  // A list, or one text with commas, which is all that some editors can write.
  void add_tags(const tinygltf::Value& tags) {
    for (std::size_t index = 0; index < tags.ArrayLen(); ++index) {
      add_tags(tags.Get(static_cast<int>(index)));
    }
    std::string_view rest = tags.IsString() ? tags.Get<std::string>() : std::string_view();
    while (!rest.empty()) {
      const std::size_t comma = std::min(rest.find(','), rest.size());
      if (const std::string_view tag = trimmed(rest.substr(0, comma)); !tag.empty()) {
        set(std::string(tag), tag_label());
      }
      rest.remove_prefix(std::min(comma + 1, rest.size()));
    }
  }

  void add_value(const std::string& name, const tinygltf::Value& value) {
    if (value.IsBool()) {
      set(name, {ValueType::boolean, {value.Get<bool>() ? 1.0 : 0.0}});
    } else if (value.IsNumber()) {
      set(name, {value.IsInt() ? ValueType::integer : ValueType::number, {value.GetNumberAsDouble()}});
    } else if (value.IsString()) {
      set(name, {ValueType::text, {}, value.Get<std::string>()});
    } else if (value.IsArray()) {
      add_list(name, value.Get<tinygltf::Value::Array>());
    }
    for (const std::string& key : value.Keys()) {
      add_value(fmt::format("{}_{}", name, key), value.Get(key));
    }
  }

  void add_list(const std::string& name, const tinygltf::Value::Array& items) {
    if ((items.size() == 3 || items.size() == 4) && std::ranges::all_of(items, &tinygltf::Value::IsNumber)) {
      GltfLabel label{items.size() == 3 ? ValueType::vector : ValueType::rotation};
      std::ranges::transform(items, label.numbers.begin(), &tinygltf::Value::GetNumberAsDouble);
      set(name, label);
      return;
    }
    for (std::size_t index = 0; index < items.size(); ++index) {
      add_value(fmt::format("{}_{}", name, index), items[index]);
    }
  }

  GltfLabels& labels_;
  const AssemblyOptions& options_;
};

ValueType type_for_both(ValueType a, ValueType b) {
  return a == b || (is_numeric(a) && is_numeric(b)) ? std::max(a, b) : ValueType::text;
}

std::string label_text(const GltfLabel& label) {
  return label.type == ValueType::text
             ? label.text
             : fmt::format("{}", fmt::join(std::span(label.numbers).first(part_count(label.type)), " "));
}

Values label_column(std::span<const GltfLabels> rows, const std::string& name, ValueType type) {
  Values values = Values::blank(type);
  const auto lexicon = std::make_shared<Lexicon>();
  for (std::size_t part = 0; part < part_count(type); ++part) {
    std::vector<double> numbers(rows.size(), values.parts[part][0]);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto found = rows[row].find(name);
      if (found != rows[row].end() && (!found->second.is_word || type == ValueType::boolean)) {
        numbers[row] = type == ValueType::text ? lexicon->add(label_text(found->second)) : found->second.numbers[part];
      }
    }
    values.parts[part] = column_of(numbers);
  }
  values.lexicon = type == ValueType::text ? lexicon : nullptr;
  return values;
}

}  // namespace

GltfLabels labels_of(const GltfDocument& document, const tinygltf::Node& node, const GltfLabels& parent,
                     const AssemblyOptions& options) {
  GltfLabels labels = parent;
  std::erase_if(labels, [](const auto& label) { return label.second.type != ValueType::boolean; });
  LabelReader reader(labels, options);
  reader.add_name(node.name);
  if (node.mesh >= 0) {
    reader.add_extras(document.at(document.model().meshes, node.mesh, "mesh").extras);
  }
  reader.add_extras(node.extras);
  return labels;
}

GltfLabels labels_of_name(const std::string& name, const AssemblyOptions& options) {
  GltfLabels labels;
  LabelReader(labels, options).add_name(name);
  return labels;
}

std::string without_copy_number(const std::string& name) {
  const std::size_t last = name.find_last_not_of("0123456789");
  return last != std::string::npos && last + 1 < name.size() && name[last] == '.' ? name.substr(0, last) : name;
}

Attributes label_columns(std::span<const GltfLabels> rows, std::size_t parts, const Location& file) {
  std::map<std::string, std::optional<ValueType>> types;
  for (const GltfLabels& row : rows) {
    for (const auto& [name, label] : row) {
      std::optional<ValueType>& type = types[name];
      type = label.is_word ? type : type_for_both(type.value_or(label.type), label.type);
    }
  }
  if (types.size() * std::max(parts, rows.size()) > kMostAssemblyLabels) {
    throw Error(
        file,
        fmt::format(R"(has {} tags and extras on {} parts, more than {} values in all; list the tags in "name_tags")",
                    types.size(), parts, kMostAssemblyLabels));
  }
  Attributes attributes;
  for (const auto& [name, type] : types) {
    attributes.set(name, label_column(rows, name, type.value_or(ValueType::boolean)));
  }
  return attributes;
}

}  // namespace croft
