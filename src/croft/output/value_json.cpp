#include "croft/output/value_json.hpp"

#include <fmt/format.h>

#include "croft/formats/glb_file.hpp"

namespace croft {

std::string json_value(const Values& values, std::size_t row) {
  if (values.type == ValueType::text) {
    return json_string(values.text(row));
  }
  if (values.type == ValueType::boolean) {
    return values.parts[0][row] != 0 ? "true" : "false";
  }
  std::vector<double> numbers(part_count(values.type));
  for (std::size_t part = 0; part < numbers.size(); ++part) {
    numbers[part] = values.parts[part][row];
  }
  return numbers.size() == 1 ? fmt::to_string(numbers[0]) : fmt::format("[{}]", fmt::join(numbers, ","));
}

std::string json_attributes(const Attributes& attributes, std::size_t row, std::string_view left_out) {
  std::vector<std::string> members;
  for (const auto& [name, values] : attributes) {
    if (name != left_out) {
      members.push_back(json_string(name) + ":" + json_value(values, row));
    }
  }
  return fmt::format("{{{}}}", fmt::join(members, ","));
}

}  // namespace croft
