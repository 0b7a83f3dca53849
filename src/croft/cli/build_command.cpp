#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/text.hpp"
#include "croft/output/export.hpp"

namespace croft::cli {
namespace {

std::string summary_json(World& world, const BuildTotals& totals, double seconds) {
  nlohmann::ordered_json summary{{"instances", totals.instances},
                                 {"terrain_samples", totals.terrain_samples},
                                 {"mesh_faces", totals.mesh_faces},
                                 {"digest", totals.digest.text()},
                                 {"cells", totals.cells},
                                 {"cells_built", totals.cells},
                                 {"seconds", seconds},
                                 {"nodes", nlohmann::json::array()}};
  for (const NodeRecord& record : world.records()) {
    summary["nodes"].push_back(
        {{"name", record.node}, {"type", record.type}, {"count", record.count}, {"seconds", record.seconds}});
  }
  return summary.dump() + "\n";
}

std::string summary_text(World& world, const BuildTotals& totals, double seconds) {
  std::vector<std::vector<std::string>> rows{{"node", "type", "count", "", "time"}};
  for (const NodeRecord& record : world.records()) {
    rows.push_back({record.node, std::string(record.type), record.used ? with_commas(record.count) : "",
                    record.used ? std::string(unit_name(record.kind, record.count)) : "not used",
                    record.used ? fmt::format("{:.1f} ms", record.seconds * 1000) : ""});
  }
  const std::string faces = totals.mesh_faces > 0 ? ", " + counted(totals.mesh_faces, "mesh face") : "";
  return fmt::format("{}\nBuilt {}{} and {} in {}, in {:.2f} s.\nDigest {}\n", text_table(rows, "llrlr"),
                     counted(totals.instances, "instance"), faces, counted(totals.terrain_samples, "terrain sample"),
                     counted(totals.cells, "cell"), seconds, totals.digest.text());
}

// `-o forest.glb` would make a folder of that name, which no engine could open.
void check_is_meant_as_folder(const std::filesystem::path& folder) {
  const std::filesystem::path ending = folder.extension();
  if (std::error_code unknown; (ending == ".glb" || ending == ".gltf" || ending == ".csv" || ending == ".obj") &&
                               !std::filesystem::is_directory(folder, unknown)) {
    throw Error({folder.string()},
                "--output takes the folder to write world.glb, instances.csv or meshes.obj in; name a folder");
  }
}

}  // namespace

Status build_command(const Arguments& arguments) {
  const auto start = std::chrono::steady_clock::now();
  const Document document = read_document(arguments.world);
  World world(document, arguments.options);
  const std::filesystem::path folder =
      arguments.output.empty() ? document.file.parent_path() / "out" : std::filesystem::path(arguments.output);
  const bool writes = std::ranges::any_of(arguments.formats, [](const auto& name) { return trimmed(name) != "none"; });
  if (writes) {
    check_is_meant_as_folder(folder);
  }
  BuildTotals totals;
  {
    ProgressBar bar(!arguments.quiet);
    BuildRequest request = world.whole();
    request.region = arguments.region_in(world);
    request.progress = [&](double share) { bar.show(share); };
    totals = export_world(world, request, arguments.formats, folder);
  }
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  tell_warnings(world.evaluator().warnings());
  if (world.products().empty()) {
    tell_warnings(
        {{{document.file.string()}, "nothing is built; add a `terrain`, a `spawn` or an `output_mesh` node"}});
  }
  if (arguments.json) {
    print(summary_json(world, totals, seconds));
  } else if (!arguments.quiet) {
    print(summary_text(world, totals, seconds));
    if (writes) {
      print(fmt::format("Written to {}\n", printable(folder.string())));
    }
  }
  return Status::done;
}

}  // namespace croft::cli
