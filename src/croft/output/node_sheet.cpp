#include "croft/output/node_sheet.hpp"

#include <algorithm>
#include <array>

#include "croft/algorithms/curves/stations.hpp"
#include "croft/data/mesh.hpp"
#include "croft/data/point_rows.hpp"

namespace croft {
namespace {

constexpr auto kVertexTitles =
    std::to_array<std::string_view>({"path", "closed", "corner", "left_width", "right_width", "roll"});
constexpr auto kMeshTitles = std::to_array<std::string_view>({"faces", "vertices", "area", "closed"});

// The sheet's own columns and those along paths travel as attributes, under names that a user's cannot take.
std::string own_key(std::string_view title) { return std::string(1, '\0').append(title); }
std::string path_key(std::string_view name) { return std::string(2, '\0').append(name); }

template <std::size_t Count>
void set_own_columns(Points& rows, const std::array<std::string_view, Count>& titles,
                     const std::vector<std::array<double, Count>>& figures) {
  std::vector<double> column(figures.size());
  for (std::size_t index = 0; index < Count; ++index) {
    std::ranges::transform(figures, column.begin(), [index](const auto& row) { return row[index]; });
    rows.attributes.set(own_key(titles[index]), {ValueType::number, {column_of(column)}});
  }
}

// Each has its curve's id, and its control point's id as its parent.
Points vertex_rows(const Curves& curves, std::uint32_t curve, std::size_t number) {
  const Path& path = curves[curve].paths[number];
  Points rows = curves.rows.subset(std::vector(path.vertices.size(), curve));
  std::vector<Vec3> positions;
  std::vector<std::uint64_t> controls;
  std::vector<std::array<double, kVertexTitles.size()>> figures;
  for (const PathVertex& vertex : path.vertices) {
    positions.push_back(vertex.position);
    controls.push_back(vertex.control);
    figures.push_back({static_cast<double>(number), path.closed ? 1.0 : 0.0, vertex.corner ? 1.0 : 0.0,
                       vertex.left_width, vertex.right_width, vertex.roll});
  }
  set_vectors(rows, Field::x, positions);
  rows.parents = buffer_of<std::uint64_t>(controls);
  set_own_columns(rows, kVertexTitles, figures);
  for (const auto& [name, values] : path.attributes) {
    rows.attributes.set(path_key(name), values);
  }
  return rows;
}

Points vertex_rows(const Curves& curves) {
  std::vector<Points> parts;
  for (std::uint32_t curve = 0; curve < curves.size(); ++curve) {
    for (std::size_t path = 0; path < curves[curve].paths.size(); ++path) {
      parts.push_back(vertex_rows(curves, curve, path));
    }
  }
  return parts.empty() ? Points{} : concatenate(parts);
}

Points mesh_rows(const Meshes& meshes) {
  std::vector<Vec3> least;
  std::vector<Vec3> greatest;
  std::vector<std::array<double, kMeshTitles.size()>> figures;
  for (std::size_t index = 0; index < meshes.size(); ++index) {
    const Mesh& mesh = meshes[index];
    const Box box = mesh.positions.empty() ? Box{{}, {}} : bounds_of(mesh);
    least.push_back(box.min);
    greatest.push_back(box.max);
    figures.push_back({static_cast<double>(mesh.face_count()), static_cast<double>(mesh.positions.size()),
                       area_of(mesh), is_closed(mesh) ? 1.0 : 0.0});
  }
  Points rows = meshes.rows;
  set_vectors(rows, Field::min_x, least);
  set_vectors(rows, Field::max_x, greatest);
  set_own_columns(rows, kMeshTitles, figures);
  return rows;
}

std::vector<SheetColumn> built_in_columns(const Layout& layout) {
  std::vector<SheetColumn> columns;
  const auto add_own = [&](std::string_view title) {
    columns.push_back({.title = std::string(title), .attribute = own_key(title)});
  };
  if (layout.kind == DataKind::points) {
    columns = field_columns(Field::seed);
    columns.push_back({.title = "parent", .is_parent = true});
  } else if (layout.kind == DataKind::curves) {
    columns = field_columns(Field::z);
    columns.push_back({.title = "control_point", .is_parent = true});
    std::ranges::for_each(kVertexTitles, add_own);
    const auto first = static_cast<std::ptrdiff_t>(columns.size());
    add_attribute_columns(layout.path_attributes, columns);
    std::for_each(columns.begin() + first, columns.end(),
                  [](SheetColumn& column) { column.attribute = path_key(column.attribute); });
  } else if (layout.kind == DataKind::meshes) {
    std::ranges::for_each(kMeshTitles, add_own);
    const std::vector<SheetColumn> fields = field_columns(Field::max_z);
    columns.insert(columns.end(), fields.end() - 6, fields.end());
  }
  return columns;
}

}  // namespace

std::vector<SheetColumn> sheet_columns(const Layout& layout, bool with_item) {
  std::vector<SheetColumn> columns = built_in_columns(layout);
  if (with_item) {
    columns.insert(columns.begin(), {.title = "item", .attribute = own_key("item")});
  }
  add_attribute_columns(layout.attributes, columns);
  // Readers of CSV keep just one of two columns with the same title.
  for (auto column = columns.begin(); column != columns.end(); ++column) {
    while (std::ranges::find(columns.begin(), column, column->title, &SheetColumn::title) != column) {
      column->title += '_';
    }
  }
  return columns;
}

Points sheet_rows(const Data& data, const std::string& item) {
  Points rows;
  if (const auto* curves = std::get_if<Curves>(&data)) {
    rows = vertex_rows(*curves);
  } else if (const auto* meshes = std::get_if<Meshes>(&data)) {
    rows = mesh_rows(*meshes);
  } else {
    rows = rows_of(data);
  }
  rows.attributes.set(own_key("item"), Values::of_text(item));
  return rows;
}

ShapeTotals totals_of(const Data& data) {
  ShapeTotals totals;
  if (const auto* curves = std::get_if<Curves>(&data)) {
    for (std::size_t index = 0; index < curves->size(); ++index) {
      for (const Path& path : (*curves)[index].paths) {
        totals.vertices += path.vertices.size();
        totals.control_points += path.vertices.size() - std::ranges::count(path.vertices, 0U, &PathVertex::control);
        totals.length += Ruler(path).length();
      }
    }
  } else if (const auto* meshes = std::get_if<Meshes>(&data)) {
    for (std::size_t index = 0; index < meshes->size(); ++index) {
      totals.faces += (*meshes)[index].face_count();
      totals.area += area_of((*meshes)[index]);
    }
  }
  return totals;
}

}  // namespace croft
