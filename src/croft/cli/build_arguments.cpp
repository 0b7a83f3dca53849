#include "croft/cli/build_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/cli/console.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"

namespace croft::cli {

bool BuildArguments::writes() const {
  return formats.empty() || std::ranges::any_of(formats, [](const auto& name) { return trimmed(name) != "none"; });
}

std::filesystem::path BuildArguments::output_folder() const {
  std::filesystem::path folder =
      output.empty() ? world_file(utf8_path(world)).parent_path() / "out" : utf8_path(output);
  if (writes()) {
    check_is_meant_as_folder(folder);
  }
  return folder;
}

farm::PlanRequest BuildArguments::plan_request() const {
  return {{.world = utf8_path(world),
           .store = utf8_path(store),
           .output = output_folder(),
           .options = options,
           .formats = formats,
           .settings = settings,
           .trusts_store = !no_cache,
           .cache_size = cache_size},
          region,
          static_cast<std::size_t>(tasks)};
}

farm::SlurmOptions BuildArguments::slurm_options() const {
  return {
      .words = farm_words, .threads = options.evaluation.threads, .note = [](Text note) { tell("warning: " + note); }};
}

void add_output_options(Command& command, BuildArguments& arguments) {
  command.text("-o,--output", "DIR", "The folder to write; by default, out in the world's folder", arguments.output);
  add_format_option(command,
                    "Any of glb (the default), gltf, usd, godot, unity, unreal, cells, csv, obj, fbx, geojson, "
                    "navigation and none, with commas between",
                    arguments.formats);
  add_export_options(command, arguments.settings);
}

void add_plan_options(Command& command, BuildArguments& arguments) {
  command.text("--store", "DIR",
               "For a farm, a folder that all its machines share; by default, .croft/farm in the world's",
               arguments.store);
  command.option("--tasks", "N", "For a farm, how many batches of cells; by default, about one for each second of work",
                 [&](Text flag, Text text) { arguments.tasks = whole_option(flag, text, {1, 100'000}); });
}

void add_farm_options(Command& command, BuildArguments& arguments) {
  command.option("--farm", "slurm", "Build on a cluster", [&](Text /*flag*/, Text text) {
    if (text != "slurm") {
      throw Error(fmt::format("there is no farm {}; write --farm slurm, or use `croft plan` for another scheduler",
                              in_quotes(text)));
    }
    arguments.on_slurm = true;
  });
  command
      .repeated("--farm-option", "WORD", "For sbatch, as in --farm-option=--mem=4G; may be repeated",
                [&](Text /*flag*/, Text text) { arguments.farm_words.push_back(text); })
      .needs("--farm");
  add_plan_options(command, arguments);
}

}  // namespace croft::cli
