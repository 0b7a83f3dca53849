#include "croft/server/attribute_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/core/text.hpp"
#include "croft/formats/json_numbers.hpp"
#include "croft/output/node_sheet.hpp"
#include "croft/server/view/node_samples.hpp"

namespace croft::server {
namespace {

constexpr double kMostRows = 5e6;
constexpr std::size_t kMostRowsAsked = 2000;
constexpr std::string_view kIdTitle = "id";

Points sample_rows(const Raster& raster) {
  const Window& window = raster.window();
  Buffer<double> x(window.size()), y(window.size()), value(window.size());
  for (std::int64_t j = window.south, row = 0; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i, ++row) {
      x[row] = window.place(i);
      y[row] = window.place(j);
      value[row] = raster.at(i, j);
    }
  }
  Points rows{.size = window.size()};
  rows[Field::x] = std::move(x);
  rows[Field::y] = std::move(y);
  rows.attributes.set("value", {ValueType::number, {std::move(value)}});
  return rows;
}

// Whole numbers that sort as the column does.
std::vector<std::pair<std::uint64_t, std::uint32_t>> sort_keys(const Points& rows, const SheetColumn* column) {
  const Values values = column != nullptr ? values_in(rows, *column).value_or(Values()) : Values();
  std::map<double, std::uint64_t> ranks;
  if (values.type == ValueType::text && values.lexicon) {
    std::map<std::string_view, double> by_text;
    std::ranges::for_each(values.lexicon->texts(), [&](const auto& entry) { by_text[entry.second] = entry.first; });
    std::ranges::for_each(
        by_text, [&](const auto& entry) { ranks.emplace(entry.second, entry.first.empty() ? 0 : ranks.size() + 1); });
  }
  std::vector<std::pair<std::uint64_t, std::uint32_t>> keys(rows.size);
  for (std::uint32_t row = 0; row < rows.size; ++row) {
    const auto bits = std::bit_cast<std::uint64_t>(values.parts[0][row]);
    const std::uint64_t number = bits >> 63 != 0 ? ~bits : bits | std::uint64_t{1} << 63;
    const bool is_id = column == nullptr || column->is_parent;
    keys[row] = {is_id                            ? (column == nullptr ? rows.ids : rows.parents)[row]
                 : values.type == ValueType::text ? ranks[values.parts[0][row]]
                                                  : number,
                 row};
  }
  return keys;
}

std::string cell_text(const Points& rows, std::size_t row, const SheetColumn& column) {
  const std::optional<Values> values = values_in(rows, column);
  if (column.is_parent || !values) {
    return column.is_parent && rows.parents[row] != 0 ? id_text(rows.parents[row]) : "";
  }
  return values->type == ValueType::text ? values->text(row) : fmt::to_string(values->parts[0][row]);
}

}  // namespace

AttributeTable::Sheet AttributeTable::read(const Version& version, const std::string& wire, const std::string& item,
                                           Vec2 near) {
  const OpenVersion opened = open_version(version);
  const Wire found = opened.wire(wire);
  World& world = opened.world();
  std::vector<Item> items = items_named(found, item);
  items.resize(found.kind == DataKind::raster ? std::min<std::size_t>(items.size(), 1) : items.size());
  const Layout layout = joint_layout(world.plan(), found.kind, items);
  Sheet sheet{version.number, wire, item, found.kind, {}, near};
  const Region& bounds = world.settings().bounds;
  const Region region = is_tiled(found.kind) ? affordable_region(layout, bounds, near, kMostRows) : bounds;
  if (is_tiled(found.kind) && region != affordable_region(layout, bounds, near, 4 * kMostRows)) {
    sheet.part = region;
  }
  std::vector<Points> parts;
  for (const Item& one : items) {
    world.evaluator().scan(one.slot, region, [&](const Data& data) {
      const auto* raster = std::get_if<Raster>(&data);
      parts.push_back(raster != nullptr ? sample_rows(*raster) : sheet_rows(data, one.name));
    });
  }
  sheet.rows = parts.empty() ? Points() : concatenate(parts);
  if (found.kind == DataKind::raster) {
    sheet.columns = field_columns(Field::y);
    sheet.columns.push_back({.title = "value", .attribute = "value"});
  } else {
    sheet.columns = sheet_columns(layout, items.size() > 1);
  }
  return sheet;
}

void AttributeTable::sort_by(const std::string& title) {
  if (sheet_.sorted_by == title) {
    return;
  }
  const auto column = std::ranges::find(sheet_.columns, title, &SheetColumn::title);
  auto keys = sort_keys(sheet_.rows, column != sheet_.columns.end() ? &*column : nullptr);
  // Only points come in no promised order.
  if (!title.empty() || sheet_.kind == DataKind::points) {
    std::ranges::sort(keys);
  }
  sheet_.order.resize(keys.size());
  std::ranges::transform(keys, sheet_.order.begin(), [](const auto& key) { return key.second; });
  sheet_.sorted_by = title;
}

Json AttributeTable::page(const Version& version, const Json& query) {
  const auto wire = query.at("wire").get<std::string>();
  const std::string item = query.value("item", "");
  const Vec2 near = vec2_from(query.at("near"));
  const std::scoped_lock lock(mutex_);
  const bool has_left = sheet_.part && length(near - sheet_.near) > sheet_.part->width() / 4;
  if (sheet_.version != version.number || sheet_.wire != wire || sheet_.item != item || has_left) {
    sheet_ = {};
    sheet_ = read(version, wire, item, near);
  }
  sort_by(query.value("sort", ""));
  const Points& rows = sheet_.rows;
  Json page{{"version", version.number},
            {"carries", kind_name(sheet_.kind)},
            {"total", rows.size},
            {"columns", Json::array()},
            {"rows", Json::array()}};
  if (sheet_.part) {
    page["region"] = region_json(*sheet_.part);
  }
  if (has_ids(sheet_.kind)) {
    page["columns"].push_back({{"name", kIdTitle}, {"numeric", false}});
  }
  for (const SheetColumn& column : sheet_.columns) {
    const std::optional<Values> values = values_in(rows, column);
    page["columns"].push_back({{"name", column.title}, {"numeric", values && values->type != ValueType::text}});
  }
  const std::size_t first = std::min(whole_from<std::size_t>(query.at("first")), rows.size);
  const std::size_t end =
      first + std::min({whole_from<std::size_t>(query.at("count")), kMostRowsAsked, rows.size - first});
  for (std::size_t place = first; place < end; ++place) {
    const std::uint32_t row = sheet_.order[query.value("descending", false) ? rows.size - 1 - place : place];
    Json& texts =
        page["rows"].emplace_back(has_ids(sheet_.kind) ? Json::array({id_text(rows.ids[row])}) : Json::array());
    std::ranges::for_each(sheet_.columns,
                          [&](const SheetColumn& column) { texts.push_back(cell_text(rows, row, column)); });
    if (sheet_.kind != DataKind::table) {
      page["places"].push_back(
          vector_json(sheet_.kind == DataKind::meshes ? rows.bounds(row).center() : rows.position(row)));
    }
  }
  return page;
}

}  // namespace croft::server
