#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/core/maths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/drawings/dxf_shapes.hpp"

namespace croft {
namespace {

constexpr int kDeepestBlock = 32;
// In vertices, for each entity and each copy of a block.
constexpr std::size_t kCostOfAnEntity = 4;

// By the codes of $INSUNITS.
std::optional<double> metres_in_dxf_unit(int code) {
  const std::map<int, double> units{{1, 0.0254}, {2, 0.3048}, {3, 1609.344}, {4, 0.001},
                                    {5, 0.01},   {6, 1},      {7, 1000},     {10, 0.9144},
                                    {14, 0.1},   {15, 10},    {16, 100},     {21, 1200.0 / 3937}};
  return units.contains(code) ? std::optional(units.at(code)) : std::nullopt;
}

// Along the columns or the rows of an insert.
int copies_along(const DxfRecord& insert, int code) {
  return static_cast<int>(std::clamp(insert.number(code, 1), 1.0, 32767.0));
}

bool is_part_of_entity(const DxfRecord& record) { return record.type == "VERTEX" || record.type == "ATTRIB"; }

// Paper space holds frames and title blocks.
bool is_drawn_entity(const DxfRecord& record) { return record.type != "SEQEND" && record.number(67) == 0; }

class DxfReader {
 public:
  explicit DxfReader(std::string_view text) : file_(text) {}

  Drawing read(const DrawingOptions& options) {
    const std::optional<double> stated = options.system.is_on_earth() ? 1 : metres_in_dxf_unit(file_.units);
    const double unit = drawing_.unit = options.unit.value_or(stated.value_or(1)) * options.scale;
    drawing_.has_unit = options.unit || stated;
    drawing_.system = options.system;
    DrawingBudget::foresee(least_cost(file_.entities, 0));
    add_all(file_.entities, {Affine::from({}, {}, {unit, unit, unit})});
    return std::move(drawing_);
  }

 private:
  /// Of the insert that is being expanded.
  struct Context {
    Affine map;
    std::string layer = "0";
    DrawnLabels labels;
    int depth = 0;
  };

  // What drawing them is sure to spend, found by reading each block once.
  double least_cost(std::span<const DxfRecord> entities, int depth) {
    double cost = 0;
    for (const DxfRecord& entity : entities) {
      if (is_part_of_entity(entity) || !is_drawn_entity(entity)) {
        continue;
      }
      cost += kCostOfAnEntity;
      const auto block =
          entity.type == "INSERT" ? file_.blocks.find(in_lower_case(entity.text(2))) : file_.blocks.end();
      if (block != file_.blocks.end() && depth < kDeepestBlock) {
        const auto [known, is_new] = block_costs_.try_emplace(block->first);
        if (is_new) {
          known->second = least_cost(block->second.entities, depth + 1);
        }
        cost += (kCostOfAnEntity + known->second) * copies_along(entity, 70) * copies_along(entity, 71);
      }
    }
    return cost;
  }

  void add_all(std::span<const DxfRecord> entities, const Context& context) {
    while (!entities.empty()) {
      const DxfRecord& entity = entities[0];
      const auto others = std::ranges::find_if_not(entities.subspan(1), is_part_of_entity);
      if (is_drawn_entity(entity)) {
        add(entity, {entities.begin() + 1, others}, context);
      }
      entities = {others, entities.end()};
    }
  }

  void add(const DxfRecord& entity, std::span<const DxfRecord> parts, Context context) {
    budget_.spend(kCostOfAnEntity);
    // In a block, what is on layer 0 takes the layer of the insert.
    const std::string layer = entity.text(8);
    context.layer = layer.empty() || layer == "0" ? context.layer : layer;
    DrawnLabels& labels = context.labels;
    const auto hidden = file_.layer_is_hidden.find(in_lower_case(context.layer));
    labels.hidden |= entity.number(60) != 0 || (hidden != file_.layer_is_hidden.end() && hidden->second);
    labels.key += entity.text(5);
    labels.line = entity.line;
    labels.tags.push_back(context.layer);
    labels.properties["layer"] = context.layer;
    if (entity.type == "INSERT") {
      add_insert(entity, parts, std::move(context));
      return;
    }
    const auto shared = std::make_shared<const DrawnLabels>(std::move(labels));
    if (Pen pen(context.map, budget_); draw_dxf_entity(entity, parts, pen)) {
      std::ranges::move(pen.shapes(shared), std::back_inserter(drawing_.shapes));
    } else if (entity.type == "POINT") {
      drawing_.shapes.push_back({DrawnShape::Kind::point, {{{drawn_place(context.map, entity.place(10))}}}, shared});
    } else {
      ++drawing_.left_out[std::string(entity.type)];
    }
  }

  void add_insert(const DxfRecord& entity, std::span<const DxfRecord> attributes, Context context) {
    const std::string name = entity.text(2);
    const auto block = file_.blocks.find(in_lower_case(name));
    if (block == file_.blocks.end()) {
      ++drawing_.left_out["INSERT of a block that is not in the file"];
      return;
    }
    if (++context.depth > kDeepestBlock) {
      throw Error({"", entity.line},
                  fmt::format("the block {} comes to hold itself, or lies more than {} deep; explode it",
                              in_quotes(name), kDeepestBlock));
    }
    context.labels.tags.push_back(name);
    context.labels.properties["block"] = name;
    for (const DxfRecord& attribute : attributes) {
      context.labels.properties.emplace(attribute.text(2), attribute.text(1));
    }
    const Affine turned = context.map * dxf_plane_of(entity) *
                          Affine::from(entity.place(10), turn_about({0, 0, 1}, entity.number(50)), {1, 1, 1});
    const Vec3 scale{entity.number(41, 1), entity.number(42, 1), entity.number(43, 1)};
    const int columns = copies_along(entity, 70), rows = copies_along(entity, 71);
    const std::string key = context.labels.key;
    for (int index = 0; index < columns * rows; ++index) {
      const int column = index % columns, row = index / columns;
      budget_.spend(kCostOfAnEntity);
      context.labels.key = key.empty() ? "" : fmt::format("{}/{},{}/", key, column, row);
      context.map = turned * Affine::from({column * entity.number(44), row * entity.number(45), 0}, {}, scale);
      add_insertion_point(context);
      context.map = context.map * Affine{.shift = -block->second.base};
      add_all(block->second.entities, context);
    }
  }

  // Trees and furniture are drawn as blocks, and are wanted as points.
  void add_insertion_point(const Context& context) {
    constexpr double kStepsInADegree = 1e9;
    const Affine& map = context.map;
    DrawnLabels labels = context.labels;
    // By its y axis, since a mirror is taken to act on x.
    const double steps = std::round(maths::atan2(-map.y.x, map.y.y) * kDegreesPerRadian * kStepsInADegree);
    labels.properties["yaw"] = (steps + (steps < 0 ? 360 * kStepsInADegree : 0)) / kStepsInADegree;
    labels.properties["mirrored"] = cross(map.x, map.y).z < 0;
    drawing_.shapes.push_back(
        {DrawnShape::Kind::point, {{{context.map.shift}}}, std::make_shared<const DrawnLabels>(std::move(labels))});
  }

  DxfFile file_;
  std::map<std::string_view, double> block_costs_;
  DrawingBudget budget_;
  Drawing drawing_{.format = "DXF"};
};

}  // namespace

Drawing read_dxf(std::string_view text, const Location& file, const DrawingOptions& options) {
  try {
    return DxfReader(text).read(options);
  } catch (const Error& error) {
    throw Error({file.file, error.diagnostics()[0].where.line}, error.diagnostics()[0].message);
  }
}

}  // namespace croft
