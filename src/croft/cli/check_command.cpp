#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/png_writer.hpp"
#include "croft/output/catalog.hpp"
#include "croft/output/costs.hpp"
#include "croft/output/folders/cell_contents.hpp"
#include "croft/output/json_text.hpp"
#include "croft/output/navigation/walkability.hpp"
#include "croft/world/hand_edits.hpp"

namespace croft::cli {
namespace {

struct CheckArguments : Arguments {
  bool budget = false, walkable = false;
  std::string output;
  bool json = false;
};

std::string whole(double count) { return with_commas(static_cast<std::uint64_t>(count)); }
std::string_view name_of(const CostMap& map) { return kCostNames[static_cast<std::size_t>(map.cost)]; }
std::string middle_of(const CellName& cell) {
  return fmt::format("{},{}", cell.region().center().x, cell.region().center().y);
}

std::string costs_text(const CostReport& report) {
  std::vector<std::vector<std::string>> rows{{"", "", "most", "limit", "at", "most from", ""}};
  for (const CostMap& map : report.maps) {
    rows.push_back({std::string(name_of(map)), map.in_view ? "in view" : "per cell", whole(map.worst_value),
                    map.limit ? whole(map.limit->most) : "", middle_of(map.worst), map.blamed,
                    map.squares_over() > 0 ? "OVER" : ""});
  }
  return text_table(rows, "llrrrll");
}

std::string costs_json(const CostReport& report) {
  const Window& squares = report.squares;
  nlohmann::ordered_json json{{"cell_size", squares.spacing},
                              {"first_cell", {squares.west, squares.south}},
                              {"columns", squares.width()},
                              {"rows", squares.height()}};
  for (const CostMap& map : report.maps) {
    json[map.in_view ? "in_view" : "per_cell"][std::string(name_of(map))] = {
        {"most", map.worst_value},
        {"limit", map.limit ? nlohmann::ordered_json(map.limit->most) : nullptr},
        {"cells_over", map.squares_over()},
        {"cell", {map.worst.x, map.worst.y}},
        {"node", map.blamed},
        {"values", map.values}};
  }
  return json_text(json) + "\n";
}

Status check_budget(const CheckArguments& arguments, World& world, const Budget& budget) {
  CostReport report;
  {
    ProgressBar bar(!arguments.quiet);
    report = measure_costs(world,
                           {.region = arguments.region_in(world),
                            .cell_size = world.settings().cell_size,
                            .progress = [&](double share) { bar.show(share); }},
                           budget);
  }
  if (!arguments.output.empty()) {
    create_folder(utf8_path(arguments.output).parent_path());
    write_file(utf8_path(arguments.output), encode_png(cost_picture(report)));
  }
  print(arguments.json ? costs_json(report) : arguments.quiet ? "" : costs_text(report));
  Status status = Status::done;
  for (const CostMap& map : report.maps) {
    if (map.limit && map.squares_over() > 0) {
      status = Status::differs;
      tell(Diagnostic{map.limit->where,
                      fmt::format("{} over the limit of {} {} {}; at {} there are {}, of which {} gives {}",
                                  counted(map.squares_over(), "cell"), whole(map.limit->most), name_of(map),
                                  map.in_view ? "in view" : "per cell", middle_of(map.worst), whole(map.worst_value),
                                  in_quotes(map.blamed), whole(map.blamed_value))}
               .text());
    }
  }
  return status;
}

std::string walkability_json(const Walkability& result) {
  nlohmann::ordered_json json{
      {"waypoints", result.waypoints}, {"instances", result.instances}, {"faults", nlohmann::json::array()}};
  for (const WalkingFault& fault : result.faults) {
    json["faults"].push_back({{"kind", WalkingFault::kNames.at(static_cast<std::size_t>(fault.kind))},
                              {"id", id_text(fault.id)},
                              {"other", fault.other != 0 ? nlohmann::ordered_json(id_text(fault.other)) : nullptr},
                              {"node", fault.node},
                              {"position", {fault.position.x, fault.position.y, fault.position.z}}});
  }
  return json_text(json) + "\n";
}

Status check_walkable(const CheckArguments& arguments, World& world) {
  constexpr std::size_t kMostToldOfAKind = 20;
  const Walkability result = check_walkability(world, arguments.region_in(world));
  std::array<std::size_t, WalkingFault::kNames.size()> counts{};
  for (const WalkingFault& fault : result.faults) {
    if (++counts.at(static_cast<std::size_t>(fault.kind)) <= kMostToldOfAKind) {
      tell(fault.problem.text());
    }
  }
  if (arguments.json) {
    print(walkability_json(result));
  } else if (!arguments.quiet) {
    print(fmt::format("{}: {} unreachable. {} with colliders: {} floating, {} overlapping.\n",
                      counted(result.waypoints, "waypoint"), counts[0], counted(result.instances, "instance"),
                      counts[1], counts[2]));
    print(result.waypoints == 0
              ? "To mark places that must reach each other, spawn an asset with marker = \"waypoint\".\n"
              : "");
  }
  return result.faults.empty() ? Status::done : Status::differs;
}

// Only an export knows which assets have instances, and it refuses those.
void warn_of_engine_uses(World& world) {
  const Catalog catalog = catalog_of(world, false);
  for (const Asset& asset : catalog.assets) {
    for (const Engine engine : {Engine::godot, Engine::unity, Engine::unreal}) {
      try {
        check_engine_use(asset, engine, catalog.instance_attributes);
      } catch (const Error& error) {
        tell_warnings(error.diagnostics());
      }
    }
  }
}

Status check_command(const CheckArguments& arguments) {
  if (arguments.json && arguments.budget == arguments.walkable) {
    throw Error("--json prints one report; give it with either --budget or --walkable");
  }
  const Document document = read_document(utf8_path(arguments.world));
  World world(document, arguments.options_for(document));
  const std::vector<Slot> products = world.products();
  if (arguments.region || world.settings().has_bounds()) {
    check_build(world.evaluator(), products, arguments.region_in(world));
  }
  warn_of_orphans(world, arguments.region.value_or(kEverywhere));
  warn_of_engine_uses(world);
  tell_warnings(world.evaluator().warnings());
  if (arguments.budget || arguments.walkable) {
    const Status costs = arguments.budget ? check_budget(arguments, world, document.budget) : Status::done;
    return arguments.walkable && check_walkable(arguments, world) != Status::done ? Status::differs : costs;
  }
  if (!arguments.quiet) {
    print(fmt::format("No problems in {} and {}.\n", counted(world.graph().nodes.size(), "node"),
                      counted(world.settings().assets.size(), "asset")));
  }
  return Status::done;
}

}  // namespace

void add_check(CommandLine& line) {
  auto [command, given] = add_world_command(line, "check", "List every problem, without building", check_command);
  command.flag("--budget", "Build, and hold what each cell and each view costs to the limits in [budget]",
               given.budget);
  command.text("-o,--output", "FILE", "Write maps of the costs, as a PNG", given.output).needs("--budget");
  command.flag("--walkable",
               "Build, and find waypoints that cannot reach each other, and instances that float or overlap",
               given.walkable);
  command.flag("--json", "Print the costs, or the faults of --walkable, as JSON", given.json);
}

}  // namespace croft::cli
