#include "croft/world/plans/written_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/toml_settings.hpp"

namespace croft::plans {
namespace {

std::optional<Vec3> plain_place(const Setting& point) {
  const Setting* at = point.kind == Setting::Kind::map ? point.find("at") : &point;
  const auto is_metres = [](const Setting& one) { return one.is_number() && std::abs(one.number) <= kWorldLimit; };
  if (at == nullptr || at->kind != Setting::Kind::list || at->items.size() < 2 ||
      !std::ranges::all_of(at->items, is_metres)) {
    return std::nullopt;
  }
  return Vec3{at->items[0].number, at->items[1].number, at->items.size() > 2 ? at->items[2].number : 0};
}

void add_chains(WrittenBuilding& building, const WrittenChain& whole) {
  const Setting* holes = whole.curve.find("holes");
  std::vector<TomlPath> keys{{"through"}};
  for (std::size_t index = 0; holes != nullptr && index < holes->items.size(); ++index) {
    keys.push_back({"holes", std::to_string(index)});
  }
  if (whole.curve.find("through") == nullptr || number_in(&whole.curve, "smooth", 0) != 0) {
    return;
  }
  for (const TomlPath& key : keys) {
    WrittenChain chain = whole;
    chain.key = key;
    chain.closed = number_in(&whole.curve, "closed", 0) != 0;
    for (const Setting& point : chain.points().items) {
      if (const std::optional<Vec3> place = plain_place(point)) {
        chain.corners.push_back(*place);
      }
    }
    if (chain.corners.size() > 1 && chain.corners.size() == chain.points().items.size()) {
      building.chains.push_back(std::move(chain));
    }
  }
}

void add_folder(WrittenBuilding& building, const FileView& files, const WrittenNode& reader) {
  const std::string written = reader.text_of("path");
  const std::filesystem::path folder =
      (reader.file().parent_path() / (utf8_path(written.empty() ? "curves" : written))).lexically_normal();
  if (reader.body.find("tags") != nullptr || written.starts_with('$') || folder.extension() == ".toml") {
    return;
  }
  building.readers.push_back(reader.id);
  building.folder = building.folder.empty() ? folder : building.folder;
  for (const std::filesystem::path& file : files.list(folder, ".toml")) {
    try {
      add_chains(building, {.file = file, .curve = read_versioned_toml(files, file, kWorldFormat)});
    } catch (const Error&) {
      // It is among the world's problems, and the other files can still be edited.
      continue;
    }
  }
}

void add_openings(WrittenBuilding& building, const Setting& written) {
  const auto entries = written.kind == Setting::Kind::list ? std::span(written.items) : std::span(&written, 1);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Setting* at = entries[index].find("at");
    if (const std::optional<Vec3> only = plain_place(entries[index]); only && at != nullptr) {
      building.openings.push_back({&entries[index], index, {"at"}, only->plan()});
    }
    for (std::size_t place = 0; at != nullptr && place < at->items.size(); ++place) {
      if (const std::optional<Vec3> one = plain_place(at->items[place])) {
        building.openings.push_back({&entries[index], index, {"at", std::to_string(place)}, one->plan()});
      }
    }
  }
}

WrittenBuilding building_of(const WrittenWorld& world, const WrittenNode& node) {
  WrittenBuilding building{.node = &node};
  for (const Mention& wire : node.mentions) {
    const WrittenNode* source = wire.is_wire() && wire.key[0] == "curves" ? world.main().find(wire.name) : nullptr;
    const std::string type = source != nullptr ? source->text_of("type") : "";
    if (type == "curve") {
      add_chains(building, {.file = source->file(), .node = source, .curve = source->body});
    } else if (type == "curve_files") {
      add_folder(building, world.files(), *source);
    }
  }
  if (const Setting* openings = node.body.find("openings")) {
    add_openings(building, *openings);
  }
  return building;
}

}  // namespace

Metres WrittenBuilding::level() const {
  Metres highest = -kInfinity;
  for (const WrittenChain& chain : chains) {
    highest = std::max(highest, std::ranges::max(chain.corners, {}, &Vec3::z).z);
  }
  return highest;
}

Setting WrittenBuilding::opening_list() const {
  const Setting* written = node->body.find("openings");
  if (written == nullptr) {
    return {.kind = Setting::Kind::list};
  }
  if (written->kind == Setting::Kind::map) {
    return {.kind = Setting::Kind::list, .items = {keyed("", *written)}};
  }
  if (written->kind != Setting::Kind::list) {
    throw Error(written->where, R"("openings" is not written as a list here; change it where it comes from)");
  }
  return *written;
}

std::vector<WrittenBuilding> buildings_in(const WrittenWorld& world) {
  std::vector<WrittenBuilding> all;
  for (const WrittenNode& node : world.main().nodes) {
    WrittenBuilding building = node.text_of("type") == "walls" ? building_of(world, node) : WrittenBuilding();
    if (!building.chains.empty()) {
      all.push_back(std::move(building));
    }
  }
  return all;
}

WrittenBuilding building_named(const WrittenWorld& world, const std::string& name) {
  const WrittenNode& node = world.main().node(name);
  WrittenBuilding building = building_of(world, node);
  if (node.text_of("type") != "walls" || building.chains.empty()) {
    throw Error(
        node.body.where,
        fmt::format("{} is not a `walls` node with straight curves wired to it; choose another", in_quotes(name)));
  }
  return building;
}

double number_in(const Setting* table, std::string_view key, double otherwise) {
  const Setting* found = table != nullptr ? table->find(key) : nullptr;
  return found != nullptr && (found->is_number() || found->kind == Setting::Kind::boolean) ? found->number : otherwise;
}

void set_coordinate(Setting& point, std::size_t axis, Metres value) {
  constexpr double kSteps = 10'000;
  std::vector<Setting>& numbers = (point.kind == Setting::Kind::map ? setting_in(point, {"at"}) : point).items;
  numbers.resize(std::max(numbers.size(), axis + 1), Setting::of_number(0));
  numbers[axis] = Setting::of_number(std::round(value * kSteps) / kSteps + 0.0);
}

Setting& setting_in(Setting& root, const TomlPath& path) {
  Setting* inner = &root;
  for (const std::string& key : path) {
    inner = inner->kind == Setting::Kind::list ? &inner->items.at(std::stoul(key))
                                               : &*std::ranges::find(inner->items, key, &Setting::key);
  }
  return *inner;
}

}  // namespace croft::plans
