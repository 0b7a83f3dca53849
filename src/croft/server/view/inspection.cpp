#include "croft/server/view/inspection.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/data/curve.hpp"
#include "croft/output/node_sheet.hpp"
#include "croft/server/view/node_samples.hpp"

namespace croft::server {
namespace {

constexpr double kMostBoxes = 150'000;
constexpr std::int64_t kDrapeAcross = 1024;

// From afar, more of a raster is read, and thinned.
double most_samples(const View& view, Metres spacing) {
  double across = kDrapeAcross;
  while (across < 4 * kDrapeAcross && across * spacing < 3 * length(view.eye - view.focus)) {
    across *= 2;
  }
  return across * across;
}

// Texts are numbered in the order of the alphabet.
std::vector<float> shade_values(const Values& values, std::size_t rows, Json& message) {
  std::vector<float> shades(rows);
  std::map<std::string_view, float> numbers;
  for (std::size_t row = 0; row < rows && values.type == ValueType::text; ++row) {
    numbers[values.text(row)];
  }
  for (auto& [text, number] : numbers) {
    number = static_cast<float>(message["texts"].size());
    message["texts"].push_back(text);
  }
  for (std::size_t row = 0; row < rows; ++row) {
    shades[row] = numbers.empty() ? static_cast<float>(values.parts[0][row]) : numbers[values.text(row)];
  }
  return shades;
}

void add_boxes(const Points& points, const Layout& layout, const std::string& shade, Vec3 origin, Json& message,
               Arrays& arrays) {
  std::vector<SheetColumn> columns = sheet_columns(layout, true);
  std::erase_if(columns, [](const SheetColumn& column) { return column.is_parent; });
  std::ranges::stable_sort(columns, {}, [](const SheetColumn& column) {
    return column.field == Field::density ? 0 : !column.field ? 1 : column.field <= Field::z ? 2 : 3;
  });
  std::ranges::for_each(columns, [&](const SheetColumn& column) { message["shades"].push_back(column.title); });
  auto column = std::ranges::find(columns, shade, &SheetColumn::title);
  column = column != columns.end() ? column : std::ranges::find(columns, Field::density, &SheetColumn::field);
  const std::vector<float> values = shade_values(values_in(points, *column).value_or(Values()), points.size, message);
  message["shade"] = column->title;
  if (!values.empty() && column->field != Field::density) {
    message["range"] = {std::ranges::min(values), std::ranges::max(values)};
  }
  std::vector<std::array<float, 3>> centers(points.size), sizes(points.size);
  std::vector<std::array<float, 4>> rotations(points.size);
  for (std::size_t row = 0; row < points.size; ++row) {
    const Box box = points.bounds(row);
    const Quat turn = points.rotation(row);
    centers[row] = to_float3(points.position(row) - origin + rotate(turn, box.center() * points.scale(row)));
    sizes[row] = to_float3(box.size() * points.scale(row));
    std::ranges::transform(sizes[row], sizes[row].begin(), [](float side) { return std::abs(side); });
    rotations[row] = {static_cast<float>(turn.x), static_cast<float>(turn.y), static_cast<float>(turn.z),
                      static_cast<float>(turn.w)};
  }
  message["points"] = {{"centers", arrays.add(centers)},
                       {"rotations", arrays.add(rotations)},
                       {"sizes", arrays.add(sizes)},
                       {"values", arrays.add(values)}};
}

void add_lines(const Curves& curves, Vec3 origin, Json& list, Arrays& arrays) {
  for (std::size_t index = 0; index < curves.size(); ++index) {
    for (const Path& path : curves[index].paths) {
      std::vector<std::array<float, 3>> positions;
      std::vector<std::uint32_t> controls;
      for (const PathVertex& vertex : path.vertices) {
        if (vertex.control != 0) {
          controls.push_back(static_cast<std::uint32_t>(positions.size()));
        }
        positions.push_back(to_float3(vertex.position - origin));
      }
      list.push_back(
          {{"closed", path.closed}, {"positions", arrays.add(positions)}, {"controls", arrays.add(controls)}});
    }
  }
}

// Curves and meshes are placed from one of their own vertices, which keeps them exact far from the world's origin.
Vec3 origin_of_shapes(Evaluator& evaluator, std::span<const Item> items) {
  for (const Item& item : items) {
    const Data& data = evaluator.value(item.slot);
    if (const auto* curves = std::get_if<Curves>(&data); curves != nullptr && curves->size() > 0) {
      return (*curves)[0].paths[0].vertices[0].position * Vec3{1, 1, 0};
    }
    if (const auto* meshes = std::get_if<Meshes>(&data);
        meshes != nullptr && meshes->size() > 0 && !(*meshes)[0].positions.empty()) {
      return (*meshes)[0].positions[0] * Vec3{1, 1, 0};
    }
  }
  return {};
}

void add_shapes(Evaluator& evaluator, std::span<const Item> items, Json& message, Arrays& arrays, Images& images) {
  const Vec3 origin = origin_of_shapes(evaluator, items);
  message["origin"] = vector_json(origin);
  for (const Item& item : items) {
    const Data& data = evaluator.value(item.slot);
    if (const auto* curves = std::get_if<Curves>(&data); curves != nullptr && curves->size() > 0) {
      add_lines(*curves, origin, message["curves"], arrays);
    }
    const auto* meshes = std::get_if<Meshes>(&data);
    for (std::size_t row = 0; meshes != nullptr && row < meshes->size(); ++row) {
      for (Json& shape : shapes_json(model_of((*meshes)[row], origin), arrays, images)) {
        message["meshes"].push_back(std::move(shape));
      }
    }
  }
}

void add_tiled(Evaluator& evaluator, std::span<const Item> items, const Layout& layout, const std::string& shade,
               Region region, Json& message, Arrays& arrays) {
  const Vec3 origin{region.west, region.south, 0};
  if (layout.kind == DataKind::raster) {
    const SampleGrid grid = sample_grid(evaluator, items[0].slot, region, kDrapeAcross);
    region = grid.region;
    message["range"] = {grid.range().low, grid.range().high};
    message["raster"] = {{"width", grid.width}, {"height", grid.height}, {"values", arrays.add(grid.values)}};
  } else {
    std::vector<Points> parts(items.size());
    std::ranges::transform(items, parts.begin(),
                           [&](const Item& item) { return sheet_rows(evaluator.read(item.slot, region), item.name); });
    add_boxes(concatenate(parts), layout, shade, origin, message, arrays);
  }
  message["origin"] = vector_json(origin);
  message["region"] = region_json(region);
}

}  // namespace

Frame Inspection::update(const OpenVersion& opened, std::uint64_t version, const View& view, Images& images) {
  Subject subject{view.inspected.wire.empty() ? 0 : version, view.inspected};
  Arrays arrays;
  Json message{{"kind", "inspection"}, {"version", version},     {"wire", view.inspected.wire},
               {"origin", {0, 0, 0}},  {"items", Json::array()}, {"shades", Json::array()},
               {"shade", ""},          {"range", {0, 1}}};
  const std::vector<Diagnostic> problems = problems_in([&] {
    const Wire wire = view.inspected.wire.empty() ? Wire() : opened.wire(view.inspected.wire);
    std::ranges::for_each(wire.items, [&](const Item& item) { message["items"].push_back(item.name); });
    const std::vector<Item> items = items_named(wire, view.inspected.item);
    if (items.empty()) {
      return;
    }
    World& world = opened.world();
    const Layout layout = joint_layout(world.plan(), wire.kind, items);
    if (is_tiled(wire.kind)) {
      subject.region =
          affordable_region(layout, world.settings().bounds, view.focus.plan(),
                            wire.kind == DataKind::raster ? most_samples(view, layout.spacing) : kMostBoxes);
    }
    message["carries"] = kind_name(wire.kind);
    if (subject != sent_) {
      is_tiled(wire.kind)
          ? add_tiled(world.evaluator(), items, layout, view.inspected.shade, subject.region, message, arrays)
          : add_shapes(world.evaluator(), items, message, arrays, images);
    }
  });
  if (!problems.empty()) {
    message["problem"] = problems[0].message;
  }
  return std::exchange(sent_, subject) != subject ? arrays.frame(message) : nullptr;
}

}  // namespace croft::server
