#include "croft/graph/layer_nodes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/graph/hidden_layer.hpp"

namespace croft {
namespace {

std::string as_term(const Setting& setting) {
  return "(" + (setting.is_text() ? setting.text : setting.written()) + ")";
}

void put(Setting& body, std::string key, Setting value) {
  std::erase_if(body.items, [&](const Setting& item) { return item.key == key; });
  value.key = std::move(key);
  body.items.push_back(std::move(value));
}

Setting text_at(const Location& place, std::string text) {
  return {.kind = Setting::Kind::text, .where = place, .text = std::move(text)};
}

class MaskWriter {
 public:
  MaskWriter(const Layer& layer, std::vector<Setting>& nodes) : layer_(layer), nodes_(nodes) {}

  void write(std::span<const Layer> layers, const std::string& world_file) {
    add("/generated", "formula", {{"value", layer_.mask}});
    const std::string area = layer_.area ? " * " + add_area() : "";
    const std::string painted = add("/painted", "paint",
                                    {{"base", text(fmt::format("clamp(@`{}/generated`, 0, 1){}", layer_.name, area))},
                                     {"folder", text_at({world_file, 1}, "paint/" + layer_.paint)}});
    std::string claimed = fmt::format("clamp({}, 0, 1){}", painted, is_hidden(layer_) ? " * 0" : "");
    for (const std::string& outer : outer_layers(layer_)) {
      claimed += fmt::format(" * @`{}`", outer);
    }
    const std::string wanted = add("/claimed", "formula", {{"value", text(claimed)}});
    // It takes from what is left, so soft edges that meet add up to 1.
    std::string taken;
    for (const Layer* other : layers_above(layers, layer_)) {
      taken += fmt::format(" - @`{}/claimed`", other->name);
    }
    add("", "formula", {{"value", text(taken.empty() ? wanted : fmt::format("min(max(1{}, 0), {})", taken, wanted))}});
  }

 private:
  Setting text(std::string words) const { return text_at(layer_.where, std::move(words)); }

  // Returns a wire from it.
  std::string add(std::string_view part, std::string type,
                  std::initializer_list<std::pair<std::string, Setting>> settings) {
    Setting body{.key = layer_.name + std::string(part), .where = layer_.where};
    put(body, "type", text(std::move(type)));
    put(body, "seed", text(layer_.seed + std::string(part)));
    for (const auto& [key, value] : settings) {
      put(body, key, value);
    }
    return fmt::format("@`{}`", nodes_.emplace_back(std::move(body)).key);
  }

  // The edge is centred on the outline, so that neighbours fade into each other.
  std::string add_area() {
    Setting curves = *layer_.area;
    if (const std::vector<Setting> edges = curves.items;
        edges.size() == 4 && std::ranges::all_of(edges, &Setting::is_number)) {
      for (std::size_t corner = 0; corner < 4; ++corner) {
        curves.items[corner] = {.kind = Setting::Kind::list,
                                .where = curves.where,
                                .items = {edges[corner == 1 || corner == 2 ? 2 : 0], edges[corner < 2 ? 1 : 3]}};
      }
    }
    if (!curves.items.empty() && !curves.items[0].is_text()) {
      const Setting closed{.kind = Setting::Kind::boolean, .where = layer_.where, .number = 1};
      curves = text(add("/outline", "curve", {{"through", curves}, {"closed", closed}}));
    }
    return add("/area", "footprint",
               {{"of", curves},
                {"falloff", layer_.edge},
                {"margin", text_at(layer_.edge.where, as_term(layer_.edge) + " / -2")}});
  }

  const Layer& layer_;
  std::vector<Setting>& nodes_;
};

Setting body_for(const Setting& network, const Layer& layer) {
  Setting body{.key = fmt::format("{}[{}]", network.key, layer.name), .where = layer.where, .items = network.items};
  std::erase_if(body.items, [](const Setting& item) { return item.key == "layers"; });
  if (body.find("seed") == nullptr) {
    put(body, "seed", text_at(layer.where, network.key));
  }
  for (const Setting& setting : layer.settings ? std::span(layer.settings->items) : std::span<const Setting>()) {
    put(body, setting.key, setting);
  }
  const Setting& input = *network.find("layers");
  const Setting* also = body.find(input.text);
  const std::string mask = fmt::format("@`{}`", layer.name);
  put(body, input.text,
      also != nullptr ? text_at(also->where, as_term(*also) + " * " + mask) : text_at(input.where, mask));
  return body;
}

}  // namespace

std::vector<Setting> mask_nodes(std::span<const Layer> layers, const std::string& world_file) {
  std::vector<Setting> nodes;
  for (const Layer& layer : layers) {
    MaskWriter(layer, nodes).write(layers, world_file);
  }
  return nodes;
}

std::optional<Reshaping> reshaping_by(const NodeType& type, const Setting& network) {
  const std::vector<const Pin*> outputs = type.pins_in_role(Pin::Role::output);
  for (const Pin* input : type.pins_in_role(Pin::Role::input)) {
    const auto output = std::ranges::find_if(outputs, [&](const Pin* pin) {
      return pin->carries(DataKind::raster) &&
             (pin->name == input->name || (input->name == "terrain" && pin->name == "height"));
    });
    if (input->kinds == kKindBits<Raster> && input->name != network.find("layers")->text && output != outputs.end()) {
      return Reshaping{input, *output};
    }
  }
  return std::nullopt;
}

void chain_runs(std::string_view network, const Reshaping& reshaping, std::vector<LayerRun>& runs) {
  const LayerRun* last = nullptr;
  for (LayerRun& run : runs) {
    if (run.network == network) {
      if (last != nullptr) {
        put(run.body, std::string(reshaping.input->name),
            text_at(run.body.where, fmt::format("@`{}`.{}", last->body.key, reshaping.output->name)));
      }
      last = &run;
    }
  }
}

std::vector<LayerRun> layer_runs(std::span<const Layer> layers, const Setting& nodes,
                                 std::vector<Diagnostic>& problems) {
  std::vector<std::string> networks;
  for (const Setting& node : nodes.items) {
    if (is_network(node) && node.find("layers")->is_text()) {
      networks.push_back(node.key);
    } else if (is_network(node)) {
      problems.push_back({node.find("layers")->where,
                          R"("layers" must name the input that takes each layer's mask, as in layers = "mask")"});
    }
  }
  std::vector<LayerRun> runs;
  for (const Layer& layer : layers) {
    const bool implied = layer.network.text.empty() && (layer.settings || layer.is_placement);
    const std::string& name = implied && networks.size() == 1 ? networks[0] : layer.network.text;
    if (std::ranges::count(networks, name) > 0) {
      runs.push_back({name, layer.name, layer.seed, body_for(*nodes.find(name), layer)});
    } else if (implied || !name.empty()) {
      const std::string remedy = networks.empty() ? R"(give a node layers = "mask")" : suggest(name, networks);
      problems.push_back(
          {layer.network.where, fmt::format(R"(layer {}: "network" must name a node that takes layers; {})",
                                            in_quotes(layer.name), remedy)});
    }
  }
  return runs;
}

}  // namespace croft
