#include "croft/graph/data.hpp"

#include <algorithm>
#include <array>

#include "croft/data/curve.hpp"

namespace croft {
namespace {

template <class Shape>
typename Shapes<Shape>::List all_shapes(std::span<const Data> parts) {
  typename Shapes<Shape>::List list;
  for (const Data& part : parts) {
    const auto& shapes = std::get<Shapes<Shape>>(part);
    for (std::size_t index = 0; index < shapes.size(); ++index) {
      list.push_back(shapes.shared(index));
    }
  }
  return list;
}

// So that every path of one item has the same attributes, as its layout promises.
void fill_path_attributes(Curves::List& curves) {
  std::vector<Points> kinds(curves.size());
  std::ranges::transform(curves, kinds.begin(), [](const auto& curve) {
    Points none;
    none.attributes = curve->paths[0].attributes;
    return none;
  });
  const Attributes blanks = kinds.size() > 1 ? concatenate(kinds).attributes : Attributes();
  for (auto& curve : curves) {
    if (curve->paths[0].attributes.size() < blanks.size()) {
      Curve filled = *curve;
      for (Path& path : filled.paths) {
        for (const auto& [name, blank] : blanks) {
          const Values* own = path.attributes.find(name);
          path.attributes.set(name, own != nullptr ? *own : blank);
        }
      }
      curve = std::make_shared<const Curve>(std::move(filled));
    }
  }
}

}  // namespace

std::string_view kind_name(DataKind kind) {
  constexpr std::array<std::string_view, 5> kNames{"points", "raster", "table", "curves", "meshes"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::string_view unit_name(DataKind kind, std::uint64_t count) {
  constexpr std::array<std::string_view, 5> kOne{"point", "sample", "row", "curve", "mesh"};
  constexpr std::array<std::string_view, 5> kMany{"points", "samples", "rows", "curves", "meshes"};
  return (count == 1 ? kOne : kMany)[static_cast<std::size_t>(kind)];
}

Points rows_of(const Data& data) {
  switch (static_cast<DataKind>(data.index())) {
    case DataKind::table:
      return as_points(std::get<Table>(data));
    case DataKind::curves:
      return std::get<Curves>(data).rows;
    case DataKind::meshes:
      return std::get<Meshes>(data).rows;
    default:
      return std::get<Points>(data);
  }
}

Data with_rows(const Data& data, Points rows) {
  const auto replaced = [&](auto shapes) {
    shapes.rows = std::move(rows);
    return shapes;
  };
  switch (static_cast<DataKind>(data.index())) {
    case DataKind::table:
      return Table{rows.size, std::move(rows.attributes)};
    case DataKind::curves:
      return replaced(std::get<Curves>(data));
    case DataKind::meshes:
      return replaced(std::get<Meshes>(data));
    default:
      return rows;
  }
}

Data subset(const Data& data, std::span<const std::uint32_t> rows) {
  switch (static_cast<DataKind>(data.index())) {
    case DataKind::table:
      return with_rows(data, rows_of(data).subset(rows));
    case DataKind::curves:
      return std::get<Curves>(data).subset(rows);
    case DataKind::meshes:
      return std::get<Meshes>(data).subset(rows);
    default:
      return std::get<Points>(data).subset(rows);
  }
}

Data concatenate(DataKind kind, std::span<const Data> parts) {
  std::vector<Points> rows(parts.size());
  std::ranges::transform(parts, rows.begin(), rows_of);
  Points all = concatenate(rows);
  switch (kind) {
    case DataKind::table:
      return Table{all.size, std::move(all.attributes)};
    case DataKind::curves: {
      Curves::List curves = all_shapes<Curve>(parts);
      fill_path_attributes(curves);
      return Curves(std::move(curves), std::move(all));
    }
    case DataKind::meshes:
      return Meshes(all_shapes<Mesh>(parts), std::move(all));
    default:
      return all;
  }
}

}  // namespace croft
