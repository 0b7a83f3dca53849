#include <fmt/core.h>

#include <algorithm>

#include "croft/cli/commands.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/formats/png_writer.hpp"
#include "croft/output/cells/difference_json.hpp"

namespace croft::cli {
namespace {

constexpr std::size_t kMostCellsListed = 20;

struct DiffArguments {
  std::string before, after, output;
  bool json = false;
};

std::vector<std::string> changes_row(std::string name, const Changes& changes, std::string more = "") {
  return {std::move(name),
          with_commas(changes.added),
          with_commas(changes.removed),
          with_commas(changes.moved),
          with_commas(changes.altered),
          std::move(more)};
}

std::string difference_text(const Difference& difference) {
  if (difference.by_cell.empty()) {
    return difference.catalog ? "Only their assets, materials or attributes differ.\n" : "The builds are the same.\n";
  }
  std::vector<std::vector<std::string>> rows{{"asset", "added", "removed", "moved", "altered", ""}};
  for (const auto& [asset, changes] : difference.by_asset) {
    rows.push_back(changes_row(asset, changes));
  }
  rows.push_back(changes_row("all", difference.all));
  rows.emplace_back(6);
  rows.push_back({"cell", "added", "removed", "moved", "altered", "also"});
  std::vector<std::pair<CellName, CellChanges>> cells(difference.by_cell.begin(), difference.by_cell.end());
  std::ranges::stable_sort(cells, std::greater<>(), [](const auto& cell) { return cell.second.instances.total(); });
  for (const auto& [cell, changes] : std::span(cells).first(std::min(cells.size(), kMostCellsListed))) {
    rows.push_back(changes_row(fmt::format("{}_{} of {} m", cell.x, cell.y, cell.size), changes.instances,
                               std::string(changes.terrain ? "terrain " : "") + (changes.meshes ? "meshes " : "") +
                                   (changes.curves ? "curves" : "")));
  }
  return fmt::format("{}\n{} in all{}.{}\n", text_table(rows, "lrrrrl"), counted(cells.size(), "changed cell"),
                     cells.size() > kMostCellsListed ? "; --json lists them" : "",
                     difference.catalog ? " Assets, materials or attributes differ too." : "");
}

Status diff_command(const DiffArguments& arguments) {
  const Difference difference =
      compare_builds(StoredBuild(utf8_path(arguments.before)), StoredBuild(utf8_path(arguments.after)));
  if (!arguments.output.empty()) {
    create_folder(utf8_path(arguments.output).parent_path());
    write_file(utf8_path(arguments.output), encode_png(difference.map));
  }
  print(arguments.json ? difference_json(difference) : difference_text(difference));
  return difference.empty() ? Status::done : Status::differs;
}

}  // namespace

void add_diff(CommandLine& line) {
  auto [command, given] = add_command(line, "diff", "Compare two builds of the format cells", diff_command);
  command.text("A", "", "The folder of the earlier build", given.before).required();
  command.text("B", "", "That of the later one", given.after).required();
  command.text("-o,--output", "FILE", "Write a map of the differences, as a PNG", given.output);
  command.flag("--json", "Print them as JSON", given.json);
}

}  // namespace croft::cli
