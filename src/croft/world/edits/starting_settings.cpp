#include "croft/world/edits/starting_settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "croft/core/paths.hpp"
#include "croft/graph/toml_settings.hpp"

namespace croft {
namespace {

constexpr Region kAreaOfAnEndlessWorld{0, 0, 1024, 1024};

// Where the examples' values depend on their playground. The edges are those of a square in the middle of the world.
const std::map<std::string_view, std::string_view> kStartingLines{
    {"balance", "assets = {{ {asset_key} = 1 }}"},
    {"bend", "asset = {asset}"},
    {"block", "at = [{x}, {y}, 0]\nsize = [4, 4, 3]"},
    {"box", "center = [{x}, {y}, 2]\nsize = 4"},
    {"curve", "through = [[{west}, {south}, 0], [{east}, {south}, 0], [{east}, {north}, 0], [{west}, {north}, 0]]"},
    {"cut_curve", "where = 'false'"},
    {"filter", "where = 'true'"},
    {"find_path", "from = [{west}, {south}]\nto = [{east}, {north}]"},
    {"fit_along", "length = 4"},
    {"formula", "value = '0'"},
    {"grid", "center = [{x}, {y}, 0]\nsize = [20, 20, 0]\nspacing = 4"},
    {"look_at", "at = [{x}, {y}, 0]"},
    {"merge_vertices", "distance = 0.01"},
    {"mesh", "asset = {asset}\nat = [{x}, {y}, 0]"},
    {"points", "at = [[{x}, {y}]]"},
    {"remap", "ramp = [[0, 0], [1, 1]]"},
    {"resample", "spacing = 4"},
    {"select_id", "id = 1"},
    {"set", "values = {{}}"},
    {"set_along", "values = {{ width = '4' }}"},
    {"slice", "through = [{x}, {y}, 2]"},
    {"spawn", "assets = {{ {asset_key} = 1 }}"},
    {"stamp", "at = [{x}, {y}]"},
    {"switch", "on = 0"},
    {"table", "rows = [{{ value = 1 }}]"},
    {"value", "value = '1'"},
};

// By a type and one of its inputs: the place that a wire there stands in for.
const std::map<std::pair<std::string_view, std::string_view>, std::string> kPlacesUntilWired{
    {{"find_path", "from_points"}, "from"},
    {{"find_path", "to_points"}, "to"},
    {{"look_at", "to"}, "at"},
    {{"mesh", "points"}, "at"},
    {{"stamp", "points"}, "at"},
};

Setting starting_lines(const WrittenWorld& world, std::string_view type) {
  const auto lines = kStartingLines.find(type);
  const Region area = world.bounds().value_or(kAreaOfAnEndlessWorld);
  const double half = std::min({area.width() / 4, area.height() / 4, 100.0});
  const auto rounded = [&](double metres) { return toml_number(half >= 4 ? std::floor(metres) : metres); };
  const Vec2 middle{(area.west + area.east) / 2, (area.south + area.north) / 2};
  const std::vector<Setting>& own = world.tables().assets.items;
  const std::string asset = (own.empty() ? library_assets().items : own).front().key;
  return parse_toml(
      fmt::format(fmt::runtime(lines != kStartingLines.end() ? lines->second : ""), fmt::arg("x", rounded(middle.x)),
                  fmt::arg("y", rounded(middle.y)), fmt::arg("west", rounded(middle.x - half)),
                  fmt::arg("east", rounded(middle.x + half)), fmt::arg("south", rounded(middle.y - half)),
                  fmt::arg("north", rounded(middle.y + half)), fmt::arg("asset", toml_string(asset)),
                  fmt::arg("asset_key", toml_key(asset))),
      "");
}

// The first beside the world that is of a kind which the node reads.
std::optional<Setting> starting_file(const WrittenWorld& world, const WrittenGraph& graph, const NodeType& type) {
  using Endings = std::vector<std::string_view>;
  const std::map<std::string_view, Endings> special{{"assembly", {".gltf", ".glb", ".obj", ".fbx"}},
                                                    {"drawing", {".geojson", ".svg", ".dxf"}},
                                                    {"point_table", {".csv", ".tsv", ".geojson"}}};
  const Endings endings =
      special.contains(type.name) ? special.at(type.name) : Endings{".png", ".tif", ".tiff", ".exr"};
  for (const std::string_view ending : endings) {
    // A view of its own, or the editor would take each new picture in the folder for a change to the world.
    if (const auto files = FileView().list(world.folder(), ending); !files.empty()) {
      return Setting::of_text(utf8(files[0].lexically_relative(graph.file.parent_path())));
    }
  }
  return std::nullopt;
}

}  // namespace

Setting starting_settings(const WrittenWorld& world, const WrittenGraph& graph, const WrittenNode& node) {
  Setting body = node.body;
  if (node.type == nullptr || node.subgraph != nullptr) {
    return body;
  }
  const Setting lines = starting_lines(world, node.type->custom_file.empty() ? node.type->name : "");
  const Setting example = parse_toml(node.type->example, "");
  const Region area = world.bounds().value_or(kAreaOfAnEndlessWorld);
  for (const Pin* pin : node.type->pins_in_role(Pin::Role::parameter)) {
    std::optional<Setting> value;
    if (const Setting* listed = lines.find(pin->name)) {
      value = *listed;
    } else if (pin->name == "area" && pin->param_kind == ParamKind::region) {
      value = list_of_numbers({area.west, area.south, area.east, area.north});
    } else if (pin->is_required() && pin->param_kind == ParamKind::file) {
      value = starting_file(world, graph, *node.type);
    } else if (pin->is_required() && example.find(pin->name) != nullptr) {
      value = *example.find(pin->name);
    }
    if (value) {
      body.items.push_back(keyed(std::string(pin->name), *value));
    }
  }
  return body;
}

void drop_starting_place(Draft& draft, const WrittenWorld& world, const WrittenNode& node, std::string_view input) {
  const std::string type = node.subgraph == nullptr ? node.text_of("type") : "";
  const auto place = kPlacesUntilWired.find({type, input});
  const Setting* given = place != kPlacesUntilWired.end() ? node.body.find(place->second) : nullptr;
  if (given != nullptr && same_value(*given, *starting_lines(world, type).find(place->second))) {
    node.set(draft, {place->second}, std::nullopt);
  }
}

}  // namespace croft
