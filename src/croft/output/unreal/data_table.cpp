#include "croft/output/unreal/data_table.hpp"

#include <fmt/core.h>

#include <set>

#include "croft/core/text.hpp"
#include "croft/formats/csv_text.hpp"
#include "croft/output/folders/cell_contents.hpp"
#include "croft/output/folders/export_names.hpp"
#include "croft/output/unreal/unreal_axes.hpp"

namespace croft {
namespace {

std::string struct_text(Vec3 vector) { return fmt::format("(X={},Y={},Z={})", vector.x, vector.y, vector.z); }
std::string struct_text(Quat turn) { return fmt::format("(X={},Y={},Z={},W={})", turn.x, turn.y, turn.z, turn.w); }

void add_cell_of(const Values& values, std::size_t row, CsvText& csv) {
  const auto& [x, y, z, w] = values.parts;
  if (values.type == ValueType::boolean) {
    csv.add_text(x[row] != 0 ? "True" : "False");
  } else if (is_numeric(values.type)) {
    csv.add_number(x[row]);
  } else if (values.type == ValueType::text) {
    csv.add_text(values.text(row));
  } else {
    csv.add_text(values.type == ValueType::vector ? struct_text(Vec3{x[row], y[row], z[row]})
                                                  : struct_text(Quat{x[row], y[row], z[row], w[row]}));
  }
}

}  // namespace

std::string data_table_titles(const Catalog& catalog) {
  CsvText csv;
  // To Unreal, letter case does not tell names apart.
  std::set<std::string> taken;
  const auto add = [&](std::string title) {
    while (!taken.insert(in_lower_case(title)).second) {
      title.insert(0, "extra_");
    }
    csv.add_text(title);
  };
  std::ranges::for_each(std::array{"Name", "Asset", "Mesh", "Transform", "GridSize"}, add);
  std::ranges::for_each(catalog.instance_attributes, [&](const auto& attribute) { add(safe_name(attribute.first)); });
  csv.end_line();
  return csv.take();
}

std::string data_table_rows(const Chunk& chunk, const Catalog& catalog, Vec3 origin) {
  CsvText csv;
  for (const auto& [spawn, asset, points] : instance_groups(chunk, catalog.assets)) {
    std::vector<Values> columns;
    for (const auto& [name, type] : catalog.instance_attributes) {
      const Values* values = points.attributes.find(name);
      columns.push_back(values != nullptr ? *values : Values::blank(type));
    }
    for (std::size_t row = 0; row < points.size; ++row) {
      // With a letter first, so that no spreadsheet takes it for a number.
      csv.add_text("i" + id_text(points.ids[row]));
      csv.add_text(asset->name);
      csv.add_text(asset->use_in(Engine::unreal).path);
      csv.add_text(fmt::format("(Rotation={},Translation={},Scale3D={})", struct_text(to_unreal(points.rotation(row))),
                               struct_text(to_unreal(points.position(row) - origin)), struct_text(points.scale(row))));
      csv.add_number(chunk.cell.size * 100);
      std::ranges::for_each(columns, [&](const Values& values) { add_cell_of(values, row, csv); });
      csv.end_line();
    }
  }
  return csv.take();
}

}  // namespace croft
