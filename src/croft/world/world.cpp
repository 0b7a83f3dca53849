#include "croft/world/world.hpp"

#include <algorithm>

#include "croft/algorithms/raster/sampling.hpp"
#include "croft/core/paths.hpp"
#include "croft/nodes/brushed_raster.hpp"

namespace croft {
namespace {

WorldSettings chosen_settings(WorldSettings settings, const WorldOptions& options) {
  settings.seed = options.seed.value_or(settings.seed);
  settings.cell_size = options.evaluation.tile.value_or(settings.cell_size);
  return settings;
}

}  // namespace

World::World(const Document& document, const WorldOptions& options)
    : navigation_(document.navigation),
      settings_(chosen_settings(document.settings, options)),
      problems_(document.problems),
      library_(options.node_types, document.subgraphs, document.custom_types),
      graph_(check_graph({.nodes = document.nodes,
                          .parameters = parameter_values(document.parameters, options.parameters, problems_),
                          .layers = document.layers,
                          .file = document.settings.file},
                         library_, problems_)),
      planner_(graph_, settings_, options.evaluation, problems_) {
  std::ranges::for_each(document.warnings, [&](const Diagnostic& warning) { evaluator().warn(warning); });
}

std::filesystem::path World::folder() const { return utf8_path(settings_.file).parent_path(); }

double World::value_at(Slot slot, Vec2 place) {
  const Window around = Window::around({place.x, place.y, place.x, place.y}, plan().layout(slot).spacing);
  return sample(std::get<Raster>(evaluator().read(slot, around.region())), {&place.x, 1}, {&place.y, 1})[0];
}

Wire World::wire(std::string_view name) {
  return planner_.wire(WireName::from(name.substr(name.starts_with('@') ? 1 : 0)));
}

void World::repaint(const FileView& files) {
  const EvaluationOptions& options = evaluator().options();
  ensure(options.has_lasting_tiles() && !options.disk, "a repainted world keeps its tiles by their content, in memory");
  for (std::size_t index = 0; index < plan().steps.size(); ++index) {
    if (auto* work = planner_.step(index).evaluate.target<BrushedRaster>()) {
      work->folder = TileFolder(files, work->folder.path(), work->folder.is_sculpted());
      planner_.step(index).content = work->content(settings_.spacing);
    }
  }
}

std::vector<NodeRecord> World::records() {
  std::vector<NodeRecord> records;
  std::map<std::string_view, std::size_t> places;
  for (std::size_t index = 0; index < plan().steps.size(); ++index) {
    const Step& step = plan().steps[index];
    if (step.type == nullptr) {
      continue;
    }
    const auto [place, is_new] = places.try_emplace(step.node, records.size());
    if (is_new) {
      records.push_back({step.node, step.type->name, step.kind()});
    }
    const StepRecord& done = evaluator().record(index);
    NodeRecord& record = records[place->second];
    record.count += done.counts[0];
    record.seconds += done.seconds;
    record.used |= done.used;
  }
  return records;
}

}  // namespace croft
