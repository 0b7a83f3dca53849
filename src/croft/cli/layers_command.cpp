#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/cli/arguments.hpp"
#include "croft/cli/commands.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/paths.hpp"
#include "croft/graph/hidden_layer.hpp"
#include "croft/graph/layer_nodes.hpp"
#include "croft/output/json_text.hpp"
#include "croft/output/setting_json.hpp"
#include "croft/world/document.hpp"

namespace croft::cli {
namespace {

struct LayersArguments {
  std::string world;
  bool json = false;
};

std::vector<std::string> names_above(std::span<const Layer> layers, const Layer& layer) {
  std::vector<std::string> names;
  std::ranges::transform(layers_above(layers, layer), std::back_inserter(names), &Layer::name);
  return names;
}

std::string network_of(std::span<const LayerRun> runs, const Layer& layer) {
  const auto run = std::ranges::find(runs, layer.name, &LayerRun::layer);
  return run != runs.end() ? run->network : "";
}

std::string where_it_is(const Layer& layer) {
  std::vector<std::string> parts;
  if (layer.area) {
    parts.push_back(layer.area->is_text() ? "the area " + layer.area->text : "its own area");
  }
  if (layer.mask.is_text() || layer.mask.number != (layer.area ? 1 : 0)) {
    parts.push_back(layer.mask.is_text()     ? layer.mask.text
                    : layer.mask.number == 1 ? "everywhere"
                                             : layer.mask.written());
  }
  return parts.empty() ? "only where painted" : fmt::to_string(fmt::join(parts, ", by "));
}

std::string layer_text(std::span<const Layer> layers, std::span<const LayerRun> runs, const Layer& layer) {
  std::vector<std::vector<std::string>> rows{{"", "mask", where_it_is(layer)}, {"", "paint", layer.paint}};
  if (is_hidden(layer)) {
    rows.push_back({"", "hidden", "so it lies nowhere"});
  }
  if (const Texts outer = outer_layers(layer); !outer.empty()) {
    rows.push_back({"", "within", fmt::to_string(fmt::join(outer, " and "))});
  }
  const std::vector<std::string> above = names_above(layers, layer);
  rows.push_back({"", "shares",
                  layer.group.empty()
                      ? "coexists with every layer"
                      : fmt::format("excludes the group {}, at priority {}; gives way to {}", layer.group,
                                    layer.priority, above.empty() ? "none" : fmt::to_string(fmt::join(above, ", ")))});
  if (const std::string network = network_of(runs, layer); !network.empty()) {
    rows.push_back({"", "network", network});
  }
  for (const Setting& setting : layer.settings ? std::span(layer.settings->items) : std::span<const Setting>()) {
    rows.push_back({"", setting.key, setting.written()});
  }
  return text_table({{layer.name, layer.doc}}, "ll") + text_table(rows, "lll");
}

nlohmann::ordered_json layer_json(std::span<const Layer> layers, std::span<const LayerRun> runs, const Layer& layer) {
  return {{"name", layer.name},
          {"placement", layer.is_placement},
          {"doc", layer.doc},
          {"mask", setting_json(layer.mask)},
          {"area", layer.area ? setting_json(*layer.area) : nullptr},
          {"edge", setting_json(layer.edge)},
          {"paint", layer.paint},
          {"within", outer_layers(layer)},
          {"hidden", is_hidden(layer)},
          {"group", layer.group},
          {"priority", layer.priority},
          {"gives_way_to", names_above(layers, layer)},
          {"network", network_of(runs, layer)},
          {"settings", setting_json(layer.settings.value_or(Setting()))}};
}

Status layers_command(const LayersArguments& arguments) {
  const Document document = read_document(utf8_path(arguments.world));
  std::vector<Diagnostic> problems = document.problems;
  const std::vector<LayerRun> runs = layer_runs(document.layers, document.nodes, problems);
  if (!problems.empty()) {
    throw Error(problems);
  }
  nlohmann::ordered_json list = nlohmann::ordered_json::array();
  std::vector<std::string> texts;
  for (const Layer& layer : document.layers) {
    list.push_back(layer_json(document.layers, runs, layer));
    texts.push_back(layer_text(document.layers, runs, layer));
  }
  if (arguments.json) {
    print(json_text(nlohmann::ordered_json{{"layers", list}}, 2) + "\n");
  } else {
    print(texts.empty() ? "The world has no layers.\n" : fmt::to_string(fmt::join(texts, "\n")));
  }
  return Status::done;
}

}  // namespace

void add_layers(CommandLine& line) {
  auto [command, given] =
      add_command(line, "layers", "List a world's layers, and which give way to which", layers_command);
  add_world_argument(command, given.world);
  command.flag("--json", "Print them as JSON", given.json);
}

}  // namespace croft::cli
