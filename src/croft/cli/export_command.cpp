#include <fmt/core.h>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/output/cells/stored_build.hpp"
#include "croft/output/export.hpp"

namespace croft::cli {
namespace {

struct ExportArguments {
  std::string build, output;
  std::vector<std::string> formats;
  std::optional<Region> region;
  ExportSettings settings;
  bool quiet = false;
};

Status export_command(const ExportArguments& arguments) {
  const StoredBuild build(utf8_path(arguments.build));
  const std::filesystem::path folder = arguments.output.empty() ? build.folder() : utf8_path(arguments.output);
  check_is_meant_as_folder(folder);
  BuildTotals totals;
  std::string deletions;
  {
    ProgressBar bar(!arguments.quiet);
    const BuildRequest request{.region = arguments.region.value_or(build.manifest().region),
                               .progress = [&](double share) { bar.show(share); }};
    if (!build.manifest().region.contains(request.region)) {
      tell("warning: the build does not cover all of that region");
    }
    totals =
        export_build(build, request, arguments.formats, folder, telling_of_deletions(arguments.settings, deletions));
  }
  if (!arguments.quiet) {
    print(fmt::format("Exported {} from {} to {}\n{}", counted(totals.instances, "instance"),
                      counted(totals.cells, "cell"), printable(utf8(folder)), deletions));
  }
  return Status::done;
}

}  // namespace

void add_export(CommandLine& line) {
  auto [command, given] =
      add_command(line, "export", "Turn a build of the format cells into others, without evaluating", export_command);
  command.text("BUILD", "", "The folder that holds manifest.json", given.build).required();
  command.text("-o,--output", "DIR", "The folder to write; by default, the build's own", given.output);
  add_format_option(
      command,
      "Any of glb (the default), gltf, usd, godot, unity, unreal, csv, obj, fbx and geojson, with commas between",
      given.formats);
  add_export_options(command, given.settings);
  add_region_option(command, given.region);
  command.flag("-q,--quiet", "Print no progress and no summary", given.quiet);
}

}  // namespace croft::cli
