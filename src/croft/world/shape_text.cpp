#include "croft/world/shape_text.hpp"

#include <fmt/format.h>

#include "croft/core/text.hpp"
#include "croft/world/toml_text.hpp"

namespace croft {
namespace {

// With a point, so that it reads back as a float.
std::string toml_float(double number) {
  const std::string text = toml_number(number);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string toml_value(const Values& values, std::size_t row) {
  const auto& [x, y, z, w] = values.parts;
  switch (values.type) {
    case ValueType::boolean:
      return x[row] != 0 ? "true" : "false";
    case ValueType::integer:
      return fmt::format("{:.0f}", x[row]);
    case ValueType::number:
      return toml_float(x[row]);
    case ValueType::vector:
      return toml_numbers({x[row], y[row], z[row]});
    case ValueType::rotation:
      return toml_numbers({x[row], y[row], z[row], w[row]});
    case ValueType::text:
      break;
  }
  return toml_string(values.text(row));
}

std::string inline_table(std::vector<std::string> entries, const Attributes& attributes, std::size_t row) {
  for (const auto& [name, values] : attributes) {
    entries.push_back(fmt::format("{} = {}", toml_key(name), toml_value(values, row)));
  }
  return entries.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(entries, ", "));
}

std::string path_text(const Path& path) {
  std::string text = "[\n";
  for (std::size_t index = 0; index < path.vertices.size(); ++index) {
    const auto& [at, left_width, right_width, roll, control, corner] = path.vertices[index];
    std::vector<std::string> entries{"at = " + toml_numbers({at.x, at.y, at.z})};
    if (control != 0) {
      entries.push_back(fmt::format(R"(id = "{}")", id_text(control)));
    }
    if (corner) {
      entries.emplace_back("corner = true");
    }
    for (const auto& [key, value] :
         {std::pair{"left_width", left_width}, {"right_width", right_width}, {"roll", roll}}) {
      if (value != 0) {
        entries.push_back(fmt::format("{} = {}", key, toml_number(value)));
      }
    }
    text += fmt::format("  {},\n", inline_table(entries, path.attributes, index));
  }
  return text + "]";
}

}  // namespace

std::string toml_attributes(const Attributes& attributes, std::size_t row) { return inline_table({}, attributes, row); }

std::string curve_file_text(const Curves& curves, std::size_t row) {
  const Curve& curve = curves[row];
  std::string text =
      fmt::format("format = 1\nid = \"{}\"\nsampled = true\nclosed = {}\nattributes = {}\nthrough = {}\n",
                  id_text(curves.rows.ids[row]), curve.closed(), toml_attributes(curves.rows.attributes, row),
                  path_text(curve.paths[0]));
  std::vector<std::string> holes;
  for (const Path& hole : std::span(curve.paths).subspan(1)) {
    holes.push_back(path_text(hole));
  }
  return holes.empty() ? text : text + fmt::format("holes = [{}]\n", fmt::join(holes, ", "));
}

}  // namespace croft
