#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/output/json_text.hpp"
#include "croft/world/hand_edits.hpp"
#include "croft/world/override_files.hpp"

namespace croft::cli {
namespace {

struct OverrideArguments : Arguments {
  std::string id;
  std::optional<Vec2> near;
  InstanceChange change;
  bool revert = false;
};

struct PlaceArguments : Arguments {
  Placing placing;
};

struct ListArguments : Arguments {
  bool orphans = false;
  bool json = false;
};

// One number stands for the last of the three, or for all.
Vec3 vector_option(Text flag, Text text, std::string_view form, bool one_is_all) {
  const std::vector<double> numbers = numbers_option(flag, text, text.find(',') == std::string::npos ? "N" : form);
  return numbers.size() == 3 ? Vec3{numbers[0], numbers[1], numbers[2]}
         : one_is_all        ? Vec3{1, 1, 1} * numbers[0]
                             : Vec3{0, 0, numbers[0]};
}

void add_turn_and_scale(Command& command, const std::function<void(Quat)>& turn,
                        const std::function<void(Vec3)>& scale) {
  command.option("--turn", "DEGREES", "Counter-clockwise from above; or X,Y,Z, about each of the world's axes in turn",
                 [=](Text flag, Text text) { turn(from_angles(vector_option(flag, text, "X,Y,Z", false))); });
  command.option("--scale", "FACTOR", "One factor, or X,Y,Z",
                 [=](Text flag, Text text) { scale(vector_option(flag, text, "X,Y,Z", true)); });
}

void save_and_tell(const FileView& files, bool quiet) {
  files.saved();
  for (const auto& [path, bytes] : quiet ? FileView::Changes() : files.unsaved()) {
    tell(fmt::format("{} {}", bytes ? "Changed" : "Deleted", utf8(path)));
  }
}

Status override_command(const OverrideArguments& arguments) {
  const InstanceChange& change = arguments.change;
  const bool edits = change.pin || change.move || change.turn || change.scale || !change.asset.empty();
  if (int{edits} + int{change.remove} + int{arguments.revert} != 1) {
    throw Error("say what to do: either --delete, or --revert, or any of --move, --turn, --scale, --asset and --pin");
  }
  const std::uint64_t id = id_argument(arguments.id);
  const FolderLock lock = lock_for_editing(arguments.world);
  const Document document = read_document(utf8_path(arguments.world));
  World world(document, arguments.options_for(document));
  save_and_tell(arguments.revert ? revert_instance(world, id) : change_instance(world, id, arguments.near, change),
                arguments.quiet);
  return Status::done;
}

Status place_command(const PlaceArguments& arguments) {
  const FolderLock lock = lock_for_editing(arguments.world);
  const Document document = read_document(utf8_path(arguments.world));
  World world(document, arguments.options_for(document));
  const Placed placed = place_instance(world, arguments.placing);
  save_and_tell(placed.files, arguments.quiet);
  if (const Vec3 at = arguments.placing.pose.position; !world.settings().bounds.contains(at.x, at.y)) {
    tell("warning: that is outside the world's bounds, so it will not show in a build");
  }
  print(id_text(placed.id) + "\n");
  return Status::done;
}

Status overrides_command(const ListArguments& arguments) {
  const Document document = read_document(utf8_path(arguments.world));
  World world(document, arguments.options_for(document));
  std::vector<std::vector<std::string>> rows{{"id", "spawn", "from", "edits", "state"}};
  nlohmann::ordered_json list = nlohmann::ordered_json::array();
  for (const OverrideReport& report : report_overrides(world, arguments.region.value_or(kEverywhere))) {
    const Override& edit = *report.edit;
    const bool is_orphan = report.state != OverrideState::applies;
    const std::string state(name_of(report.state));
    if (is_orphan || !arguments.orphans) {
      rows.push_back({id_text(edit.id), edit.spawn, fmt::format("{:.1f},{:.1f}", edit.from.x, edit.from.y),
                      fmt::to_string(fmt::join(edits_in(edit), ", ")), (is_orphan ? "orphan: " : "") + state});
      list.push_back({{"id", id_text(edit.id)},
                      {"spawn", edit.spawn},
                      {"from", {edit.from.x, edit.from.y}},
                      {"edits", edits_in(edit)},
                      {"orphan", is_orphan},
                      {"state", state},
                      {"file", edit.where.file},
                      {"line", edit.where.line}});
    }
  }
  if (arguments.json) {
    print(json_text(nlohmann::ordered_json{{"overrides", list}}, 2) + "\n");
  } else {
    print(!list.empty()       ? text_table(rows, "llrll")
          : arguments.orphans ? "No hand edit is an orphan.\n"
                              : "There are no hand edits.\n");
  }
  return Status::done;
}

void add_override(CommandLine& line) {
  auto [command, given] =
      add_command(line, "override", "Edit one instance by hand, so that the edit lasts", override_command);
  add_world_options(command, given);
  InstanceChange& change = given.change;
  command.text("ID", "", "The instance's id", given.id).required();
  add_place_option(command, "--near", "About where it is, which saves searching the world", given.near);
  command.flag("--delete", "Leave it out", change.remove);
  command.option("--move", "DX,DY,DZ", "One that stands on the ground stays on it, plus DZ", [&](Text flag, Text text) {
    const std::vector<double> numbers = numbers_option(flag, text, "DX,DY,DZ");
    change.move = {numbers[0], numbers[1], numbers[2]};
  });
  add_turn_and_scale(command, [&](Quat turn) { change.turn = turn; }, [&](Vec3 scale) { change.scale = scale; });
  command.text("--asset", "NAME", "Swap its asset for this one", change.asset);
  command.flag("--pin", "Keep it as it is, even if the rules change or drop it", change.pin);
  command.flag("--revert", "Take back all its hand edits", given.revert);
}

void add_place(CommandLine& line) {
  auto [command, given] = add_command(line, "place", "Place an instance by hand, and print its id", place_command);
  add_world_options(command, given);
  Placing& placing = given.placing;
  command.text("ASSET", "", "One of the world's assets", placing.asset).required();
  command
      .option("--at", "X,Y[,Z]", "Z is measured from the ground",
              [&](Text flag, Text text) {
                const std::vector<double> numbers =
                    numbers_option(flag, text, std::ranges::count(text, ',') == 2 ? "X,Y,Z" : "X,Y");
                placing.pose.position = {numbers[0], numbers[1], numbers.size() == 3 ? numbers[2] : 0};
              })
      .required();
  add_turn_and_scale(
      command, [&](Quat turn) { placing.pose.rotation = turn; }, [&](Vec3 scale) { placing.pose.scale = scale; });
  command.text("--spawn", "NODE", "The spawn that gives it; by default, one with no points, which is added if need be",
               placing.spawn);
}

}  // namespace

void add_hand_edits(CommandLine& line) {
  add_override(line);
  add_place(line);
  auto [command, given] =
      add_world_command(line, "overrides", "List the hand edits, and which are orphans", overrides_command);
  command.flag("--orphans", "Only those whose instance is gone, or has wandered off", given.orphans);
  command.flag("--json", "Print them as JSON", given.json);
}

}  // namespace croft::cli
