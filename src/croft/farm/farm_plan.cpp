#include "croft/farm/farm_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/json_numbers.hpp"

namespace croft::farm {
namespace {

using Json = nlohmann::ordered_json;
// An ordered object is searched from its start for each key, and copies all that it holds as it grows.
using ReadJson = nlohmann::json;

constexpr int kPlanFormat = 1;
constexpr std::string_view kPlanKind = "croft plan";
constexpr std::array<std::string_view, 3> kTaskKinds{"whole", "cells", "merge"};

Json squares_json(const Window& squares) { return {squares.west, squares.south, squares.east, squares.north}; }
Window squares_from(const ReadJson& json, Metres size) {
  const auto edge = [&](int index) { return whole_from<std::int64_t>(json.at(index)); };
  return {size, edge(0), edge(1), edge(2), edge(3)};
}

Json task_json(const Task& task) {
  Json json{{"name", task.name}, {"kind", kTaskKinds.at(static_cast<std::size_t>(task.kind))}, {"needs", task.needs}};
  if (task.kind == Task::Kind::cells) {
    json.update({{"squares", squares_json(task.squares)}, {"cost", static_cast<std::uint64_t>(task.cost)}});
  } else if (!task.node.empty()) {
    json["node"] = task.node;
  }
  return json;
}

// It names a file in the store.
std::string plain_name(const ReadJson& json) {
  auto name = json.get<std::string>();
  ByteReader::require(!name.empty() &&
                      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos);
  return name;
}

Task task_from(const ReadJson& json, const Window& all) {
  const auto kind = std::ranges::find(kTaskKinds, json.at("kind").get<std::string>()) - kTaskKinds.begin();
  ByteReader::require(kind < std::ssize(kTaskKinds));
  Task task{plain_name(json.at("name")), static_cast<Task::Kind>(kind), json.at("needs"), json.value("node", "")};
  if (task.kind == Task::Kind::cells) {
    task.squares = squares_from(json.at("squares"), all.spacing);
    task.cost = json.at("cost");
    ByteReader::require(all.contains(task.squares) && !task.squares.empty());
  }
  return task;
}

Json options_json(const Order& order) {
  const auto& [seed, parameters, evaluation, types] = order.options;
  const Vec3 origin = order.settings.origin;
  return {{"seed", seed ? Json(id_text(*seed)) : Json()},
          {"parameters", parameters},
          {"tile", evaluation.tile ? Json(*evaluation.tile) : Json()},
          {"memory", evaluation.memory_budget},
          {"cache_size", order.cache_size},
          {"trusts_store", order.trusts_store},
          {"origin", {origin.x, origin.y, origin.z}},
          {"plain_nodes", order.settings.plain_nodes},
          {"force", order.settings.force}};
}

void take_options(const ReadJson& json, Order& order) {
  WorldOptions& options = order.options;
  options.seed = json.at("seed").is_null() ? std::nullopt : id_from(json.at("seed").get<std::string>());
  options.parameters = json.at("parameters");
  options.evaluation.tile = json.at("tile").is_null() ? std::nullopt : std::optional<Metres>(json.at("tile"));
  options.evaluation.memory_budget = whole_from<std::size_t>(json.at("memory"));
  order.cache_size = whole_from<std::uint64_t>(json.at("cache_size"));
  order.trusts_store = json.at("trusts_store");
  const ReadJson& origin = json.at("origin");
  order.settings = {{origin.at(0), origin.at(1), origin.at(2)}, json.at("plain_nodes"), json.at("force")};
}

FarmPlan plan_from(const ReadJson& json, const std::filesystem::path& file) {
  const auto path = [&](const char* key) {
    return (file.parent_path() / utf8_path(json.at(key).get<std::string>())).lexically_normal();
  };
  const auto hash = [](const ReadJson& text) { return id_from(text.get<std::string>()).value(); };
  const ReadJson& region = json.at("region");
  FarmPlan plan{plain_name(json.at("id")),
                {.world = path("world"),
                 .store = path("store"),
                 .output = path("output"),
                 .region = {region.at(0), region.at(1), region.at(2), region.at(3)},
                 .formats = json.at("formats")},
                {json.at("croft"), hash(json.at("source")), hash(json.at("plugins"))},
                squares_from(json.at("squares"), json.at("cell_size")),
                {},
                file};
  take_options(json.at("options"), plan.order);
  for (const auto& [name, text] : json.at("inputs").items()) {
    plan.inputs.files[name] = hash(text);
  }
  for (const ReadJson& task : json.at("tasks")) {
    plan.tasks.push_back(task_from(task, plan.squares));
  }
  ByteReader::require(json.at("kind") == kPlanKind && plan.squares.spacing > 0 && !plan.tasks.empty() &&
                      plan.squares == Window::squares(plan.order.region, plan.squares.spacing));
  return plan;
}

}  // namespace

std::string plan_text(const FarmPlan& plan) {
  const auto relative = [&](const std::filesystem::path& path) {
    return utf8(path.lexically_relative(plan.file.parent_path()));
  };
  const Order& order = plan.order;
  nlohmann::json files = nlohmann::json::object();
  std::ranges::for_each(plan.inputs.files, [&](const auto& file) { files[file.first] = id_text(file.second); });
  Json json{{"kind", kPlanKind},
            {"format", kPlanFormat},
            {"id", plan.id},
            {"croft", plan.inputs.version},
            {"source", id_text(plan.inputs.source)},
            {"plugins", id_text(plan.inputs.plugins)},
            {"world", relative(order.world)},
            {"store", relative(order.store)},
            {"output", relative(order.output)},
            {"formats", order.formats},
            {"region", {order.region.west, order.region.south, order.region.east, order.region.north}},
            {"cell_size", plan.squares.spacing},
            {"squares", squares_json(plan.squares)},
            {"options", options_json(order)},
            {"inputs", files}};
  std::ranges::for_each(plan.tasks, [&](const Task& task) { json["tasks"].push_back(task_json(task)); });
  try {
    return json.dump(1) + "\n";
  } catch (const Json::exception&) {
    throw Error("a path or a parameter is not UTF-8, so no plan can hold it; rename it");
  }
}

FarmPlan read_plan(const std::filesystem::path& file) {
  const ReadJson json = ReadJson::parse(decode_text(read_file(file)), nullptr, false);
  if (json.contains("kind") && json["kind"] == kPlanKind && json.contains("format") && json["format"] != kPlanFormat) {
    throw Error({utf8(file)}, "was made by another version of Croft; run its tasks with that, or plan again");
  }
  try {
    return plan_from(json, real_path(file));
  } catch (const std::exception&) {
    throw Error({utf8(file)}, "is damaged, or is not a plan; give the file that `croft plan` wrote");
  }
}

const Task& task_named(const FarmPlan& plan, const std::string& name) {
  std::vector<std::string> names;
  for (const Task& task : plan.tasks) {
    if (name == task.name || name == std::to_string(names.size())) {
      return task;
    }
    names.push_back(task.name);
  }
  throw Error({utf8(plan.file)}, fmt::format("has no task {}; {}", in_quotes(name), suggest(name, names)));
}

}  // namespace croft::farm
