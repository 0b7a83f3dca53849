#include "croft/farm/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/core/paths.hpp"
#include "croft/core/programs.hpp"
#include "croft/core/text.hpp"
#include "croft/core/version.hpp"
#include "croft/world/plugins.hpp"

namespace croft::farm {
namespace {

std::map<std::string, std::uint64_t> plugin_files() {
  std::map<std::string, std::uint64_t> files;
  for (const auto& [name, make] : plugin_types()) {
    files.emplace(make()->custom_file, make()->fingerprint);
  }
  return files;
}

std::uint64_t plugins_hash() {
  std::uint64_t sum = 0;
  std::ranges::for_each(plugin_files(), [&](const auto& file) { sum += file.second; });
  return sum;
}

std::string input_name(const std::filesystem::path& world_file, const std::filesystem::path& path) {
  return utf8(path.lexically_normal().lexically_relative(world_file.parent_path()));
}

// Those that are there. A tile that is only listed is not read, since most tasks never need it.
std::vector<std::filesystem::path> files_met(const FileView& files) {
  std::vector<std::filesystem::path> paths = files.listed();
  std::ranges::copy_if(files.asked_about(), std::back_inserter(paths),
                       [&](const auto& path) { return files.version(path).has_value(); });
  return paths;
}

[[noreturn]] void refuse_input(const FarmPlan& plan, const std::string& name, std::string_view problem) {
  throw Error({utf8((plan.order.world.parent_path() / utf8_path(name)).lexically_normal())},
              fmt::format("{}, so the task is refused; use the same commit on every machine, or plan again", problem));
}

}  // namespace

Inputs inputs_of(const std::filesystem::path& world_file, const FileView& files) {
  Inputs inputs{std::string(version()), source_fingerprint(), plugins_hash()};
  for (const std::filesystem::path& path : files_met(files)) {
    if (std::error_code unknown; !std::filesystem::is_directory(path, unknown)) {
      inputs.files[input_name(world_file, path)] = files.version(path).value_or(0);
    }
  }
  return inputs;
}

void check_program(const FarmPlan& plan) {
  if (plan.inputs.source != source_fingerprint()) {
    throw Error(
        {utf8(plan.file)},
        fmt::format("was made by Croft {} ({}), and this is {} ({}), so the task is refused; use the same "
                    "program on every machine",
                    plan.inputs.version, id_text(plan.inputs.source), version(), id_text(source_fingerprint())));
  }
  if (plan.inputs.plugins != plugins_hash()) {
    throw Error({utf8(plan.file)},
                "was made with other plug-ins, so the task is refused; give each --plugin as `croft plan` had it");
  }
}

void check_files_used(const FarmPlan& plan, const FileView& files) {
  for (const std::filesystem::path& path : files.asked_about()) {
    const std::string name = input_name(plan.order.world, path);
    if (const auto planned = plan.inputs.files.find(name);
        planned != plan.inputs.files.end() && files.version(path) != planned->second) {
      refuse_input(plan, name, files.version(path) ? "differs from the one that was planned" : "is missing");
    }
  }
  for (const std::filesystem::path& path : files_met(files)) {
    std::error_code unknown;
    if (const std::string name = input_name(plan.order.world, path);
        !plan.inputs.files.contains(name) && !std::filesystem::is_directory(path, unknown)) {
      refuse_input(plan, name, "was not there when the build was planned");
    }
  }
}

void check_no_file_missing(const FarmPlan& plan, const FileView& files) {
  std::set<std::string> met;
  std::ranges::for_each(files_met(files), [&](const auto& path) { met.insert(input_name(plan.order.world, path)); });
  for (const auto& [name, hash] : plan.inputs.files) {
    if (std::error_code unknown;
        !met.contains(name) && !std::filesystem::exists(plan.order.world.parent_path() / utf8_path(name), unknown)) {
      refuse_input(plan, name, "is missing");
    }
  }
}

std::vector<std::string> task_command(const FarmPlan& plan) {
  std::vector<std::string> words{utf8(own_program()), "task", "--quiet"};
  std::ranges::for_each(plugin_files(), [&](const auto& file) { words.push_back("--plugin=" + file.first); });
  words.push_back(utf8(plan.file));
  return words;
}

}  // namespace croft::farm
