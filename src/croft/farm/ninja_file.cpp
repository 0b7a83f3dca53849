#include "croft/farm/ninja_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/programs.hpp"
#include "croft/farm/inputs.hpp"
#include "croft/farm/store.hpp"

namespace croft::farm {
namespace {

std::string for_ninja(const std::string& text) {
  if (text.find_first_of("\r\n|") != std::string::npos) {
    throw Error({text}, "has a line break or a |, which a Ninja file cannot hold; use another path");
  }
  std::string escaped;
  for (const char letter : text) {
    escaped.append(letter == '$' || letter == ' ' || letter == ':' ? 1 : 0, '$') += letter;
  }
  return escaped;
}

}  // namespace

std::string ninja_text(const FarmPlan& plan, int threads) {
  std::string text = "# Written by `croft plan`. After a change to the world, plan again.\n\nrule task\n  command =";
  std::ranges::for_each(task_command(plan),
                        [&](const std::string& word) { text += " " + for_ninja(shell_quoted(word)); });
  text += fmt::format(" $name --threads $threads\n  description = $name\n\ndone = {}\n",
                      for_ninja(utf8(Store(plan).receipt_file("").parent_path())));
  for (const Task& task : plan.tasks) {
    // The merge leaves no receipt, so it always runs, and restores an output that has been deleted.
    text += fmt::format("\nbuild $done/{}: task", task.name);
    std::ranges::for_each(task.needs, [&](const std::string& need) { text += " $done/" + need; });
    text += fmt::format("\n  name = {}\n  threads = {}\n", task.name, task.kind == Task::Kind::cells ? threads : 0);
  }
  return text + fmt::format("\ndefault $done/{}\n", plan.tasks.back().name);
}

}  // namespace croft::farm
