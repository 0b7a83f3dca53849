#include "croft/world/hand_edits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/engine/asset_looks.hpp"
#include "croft/engine/override_steps.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/world/override_batch.hpp"
#include "croft/world/override_entries.hpp"
#include "croft/world/override_files.hpp"
#include "croft/world/painting.hpp"
#include "croft/world/toml_text.hpp"

namespace croft {
namespace {

constexpr Metres kSearchRadius = 256;

Region square_around(Vec2 place, Metres radius) { return Region{place.x, place.y, place.x, place.y}.grown(radius); }

std::vector<Slot> spawn_slots(World& world, std::string_view only = "") {
  std::vector<Slot> slots = world.products();
  std::erase_if(slots, [&](Slot slot) {
    const Step& step = world.plan().steps[slot.step];
    return step.type->product != Product::instances || (!only.empty() && step.node != only);
  });
  return slots;
}

std::optional<FoundInstance> search(World& world, std::span<const Slot> slots, std::uint64_t id, const Region& region) {
  std::optional<FoundInstance> found;
  for (auto slot = slots.begin(); slot != slots.end() && !found; ++slot) {
    world.evaluator().scan(*slot, region, [&](const Data& part) {
      const auto& points = std::get<Points>(part);
      if (const Rows rows = rows_where(points.size, [&](std::size_t row) { return points.ids[row] == id; });
          !rows.empty()) {
        found = {*slot, points.subset(rows)};
      }
    });
  }
  return found;
}

Pinned snapshot(World& world, const FoundInstance& found) {
  Pinned pin{found.point.attributes.find(kAssetAttribute)->text(0), pose_of(found.point, 0)};
  const AssetLooks looks(world.settings().assets);
  for (const Attribute& attribute : found.point.attributes) {
    if (!looks.account_for(found.point, attribute)) {
      pin.attributes.set(attribute.name, attribute.values);
    }
  }
  for (const Attribute& trait : traits_of(found.point)) {
    if (!is_usual_trait(trait, 1)) {
      pin.attributes.set(trait.name, trait.values);
    }
  }
  pin.above_ground = height_above_ground(world, found);
  return pin;
}

void apply(const InstanceChange& change, Vec2 now_at, Override& edit) {
  if (change.move) {
    edit.to = change.move->plan() != Vec2{} ? now_at + change.move->plan() : edit.to;
    edit.lift += change.move->z;
  }
  edit.turn = change.turn ? normalized(*change.turn * edit.turn) : edit.turn;
  edit.scale = edit.scale * change.scale.value_or(Vec3{1, 1, 1});
  edit.asset = change.asset.empty() ? edit.asset : change.asset;
}

// Adds a spawn with no points to the world's file, standing on the terrain if there is one.
Placed with_new_spawn(World& world) {
  const WorldSettings& settings = world.settings();
  Placed placed{.spawn = "by_hand"};
  for (int number = 2; world.graph().index.contains(placed.spawn); ++number) {
    placed.spawn = fmt::format("by_hand_{}", number);
  }
  std::string lines = fmt::format("[nodes.{}]\ntype = \"spawn\"\n", placed.spawn);
  for (const Slot slot : world.products()) {
    if (const Step& step = world.plan().steps[slot.step];
        step.type->product == Product::terrain && world.graph().index.contains(step.node)) {
      lines += fmt::format("surface = {}\n", toml_string("@" + step.node));
      break;
    }
  }
  const std::string bytes = settings.files.read(utf8_path(settings.file));
  TomlText text(decode_text(bytes), settings.file);
  text.replace_table({"nodes", placed.spawn}, lines);
  placed.files = settings.files.with(utf8_path(settings.file), encode_text(text.text(), bytes));
  return placed;
}

FileView with_override(const World& world, const FileView& files, std::uint64_t id,
                       const std::optional<Override>& edit) {
  OverrideBatch batch(world);
  batch.put(id, edit);
  return batch.written_to(files);
}

}  // namespace

// Overrides are the last patch.
std::vector<Slot> before_overrides(World& world, const std::string& spawn) {
  std::vector<Slot> slots = spawn_slots(world, spawn);
  if (world.settings().overrides->contains(spawn)) {
    std::ranges::transform(slots, slots.begin(),
                           [&](Slot slot) { return world.plan().steps[slot.step].inputs[0].from; });
  }
  return slots;
}

void check_asset(const World& world, const std::string& asset) {
  std::vector<std::string> names;
  std::ranges::transform(world.settings().assets, std::back_inserter(names), &Asset::name);
  if (std::ranges::count(names, asset) == 0) {
    throw Error(fmt::format("there is no asset {}; {}", in_quotes(asset),
                            names.empty() ? "declare it under [assets]" : suggest(asset, names)));
  }
}

std::optional<Metres> height_above_ground(World& world, const FoundInstance& found) {
  const std::map<double, Slot>& surfaces = world.plan().layout(found.slot).surfaces;
  const auto ground = surfaces.find(found.point[Field::surface][0]);
  const Vec3 at = found.point.position(0);
  return ground != surfaces.end() ? std::optional(at.z - world.value_at(ground->second, at.plan())) : std::nullopt;
}

// Most are still just where they were, which is quick to see.
std::optional<FoundInstance> as_generated(World& world, const Override& edit) {
  const std::vector<Slot> slots = edit.placed ? std::vector<Slot>() : before_overrides(world, edit.spawn);
  std::optional<FoundInstance> found;
  for (const Metres radius : {0.01, kLeash, kSearchRadius}) {
    found = found ? found : search(world, slots, edit.id, square_around(edit.from, radius));
  }
  return found;
}

const Override* override_of(const World& world, std::uint64_t id) {
  for (const auto& [spawn, edits] : *world.settings().overrides) {
    if (const auto found = std::ranges::find(edits, id, &Override::id); found != edits.end()) {
      return &*found;
    }
  }
  return nullptr;
}

FoundInstance find_instance(World& world, std::uint64_t id, std::optional<Vec2> near) {
  const std::vector<Slot> slots = spawn_slots(world);
  std::vector<Region> regions;
  if (const Override* edit = override_of(world, id)) {
    regions = {edit->destination(), square_around(edit->from, kSearchRadius)};
  }
  if (near) {
    regions.insert(regions.end(), {square_around(*near, 8), square_around(*near, kSearchRadius)});
  } else if (regions.empty()) {
    if (!world.settings().has_bounds()) {
      throw Error("a world without bounds cannot be searched; say where the instance is, with --near=X,Y");
    }
    regions = {world.settings().bounds};
  }
  for (const Region& region : regions) {
    if (std::optional<FoundInstance> found = search(world, slots, id, region)) {
      return std::move(*found);
    }
  }
  const Override* edit = override_of(world, id);
  throw Error(fmt::format("there is no instance {}{}", id_text(id),
                          edit != nullptr ? "; it is deleted or orphaned, so --revert it first"
                          : near ? fmt::format(" within {} m of there; check the id and the place", kSearchRadius)
                                 : "; take its id from instances.csv, or from `croft explain --at=X,Y`"));
}

FileView change_instance(World& world, std::uint64_t id, std::optional<Vec2> near, const InstanceChange& change) {
  const Override* old = override_of(world, id);
  if (old != nullptr && old->deleted && change.remove &&
      search(world, before_overrides(world, old->spawn), id, old->near())) {
    return world.settings().files;
  }
  if (!change.asset.empty()) {
    check_asset(world, change.asset);
  }
  const FoundInstance found = find_instance(world, id, near);
  const std::optional<Override> edit =
      changed_override(world, found, old != nullptr ? as_generated(world, *old) : found, change);
  return with_override(world, world.settings().files, id, edit);
}

std::optional<Override> changed_override(World& world, const FoundInstance& found,
                                         const std::optional<FoundInstance>& generated, const InstanceChange& change) {
  const std::uint64_t id = found.point.ids[0];
  const Override* old = override_of(world, id);
  const Vec2 now_at = found.point.position(0).plan();
  const std::string& spawn = world.plan().steps[found.slot.step].node;
  if (change.remove && !generated) {
    return std::nullopt;
  }
  Override edit = old != nullptr && !change.remove
                      ? *old
                      : Override{.id = id, .spawn = spawn, .where = old != nullptr ? old->where : Location()};
  // This also takes hold again of one that has wandered.
  edit.from = generated ? generated->point.position(0).plan() : edit.from;
  edit.deleted = change.remove;
  if (change.pin && !edit.pin && generated) {
    edit.pin = snapshot(world, *generated);
  }
  apply(change.remove ? InstanceChange() : change, now_at, edit);
  return edit;
}

std::vector<std::string> edits_in(const Override& edit) {
  std::vector<std::string> words;
  for (const auto& [is_so, word] : {std::pair{edit.deleted, "deleted"},
                                    {edit.pin.has_value(), edit.placed ? "placed" : "pinned"},
                                    {edit.to || edit.lift != 0, "moved"},
                                    {edit.turn != Quat(), "turned"},
                                    {edit.scale != Vec3{1, 1, 1}, "scaled"},
                                    {!edit.asset.empty(), "swapped"}}) {
    if (is_so) {
      words.emplace_back(word);
    }
  }
  return words;
}

FileView revert_instance(const World& world, std::uint64_t id) {
  if (override_of(world, id) == nullptr) {
    throw Error(fmt::format("instance {} has no hand edit; `croft overrides` lists those that have", id_text(id)));
  }
  return with_override(world, world.settings().files, id, std::nullopt);
}

Placed place_instance(World& world, const Placing& placing) {
  check_asset(world, placing.asset);
  std::vector<std::string> names;
  Placed placed{world.settings().files, 0, placing.spawn};
  for (const Slot slot : spawn_slots(world)) {
    const Step& step = world.plan().steps[world.plan().unpatched(slot).step];
    names.push_back(step.node);
    placed.spawn = placed.spawn.empty() && step.main_input() == nullptr ? step.node : placed.spawn;
  }
  if (placed.spawn.empty()) {
    placed = with_new_spawn(world);
  } else if (std::ranges::count(names, placed.spawn) == 0) {
    throw Error(fmt::format("there is no spawn {}; {}", in_quotes(placed.spawn), suggest(placed.spawn, names)));
  }
  const Vec3 at = placing.pose.position;
  placed.id = combine_number(combine_number(combine(hash_text(placed.spawn), hash_text(placing.asset)), at.x), at.y);
  while (override_of(world, placed.id) != nullptr) {
    placed.id = mix(placed.id + 1);
  }
  placed.files = with_override(world, placed.files, placed.id,
                               Override{.id = placed.id,
                                        .spawn = placed.spawn,
                                        .from = at.plan(),
                                        .pin = Pinned{placing.asset, placing.pose, at.z},
                                        .placed = true});
  return placed;
}

std::string_view name_of(OverrideState state) {
  constexpr std::array kNames{"applies", "gone", "wandered", "no_spawn"};
  return kNames.at(static_cast<std::size_t>(state));
}

std::vector<OverrideReport> report_overrides(World& world, const Region& region) {
  std::vector<OverrideReport> reports;
  for (const auto& [spawn, edits] : *world.settings().overrides) {
    const bool is_built = !spawn_slots(world, spawn).empty();
    for (const Override& edit : edits) {
      if (!region.contains(edit.from.x, edit.from.y) && overlap(edit.destination(), region).empty()) {
        continue;
      }
      const std::optional<FoundInstance> found = edit.pin ? std::nullopt : as_generated(world, edit);
      OverrideReport& report = reports.emplace_back(
          OverrideReport{&edit, OverrideState::applies, found ? found->point.position(0).plan() : edit.from});
      if (!is_built) {
        report.state = OverrideState::no_spawn;
      } else if (!edit.pin && !(found && edit.holds(report.now_at))) {
        report.state = found ? OverrideState::wandered : OverrideState::gone;
      }
    }
  }
  return reports;
}

void warn_of_orphans(World& world, const Region& region) {
  warn_of_unread_tiles(world);
  for (const auto& [node, bakes] : *world.settings().bakes) {
    for (const Bake& bake : world.plan().settings.contains(node) ? std::span<const Bake>() : bakes) {
      world.evaluator().warn({bake.where, fmt::format(R"(this bake is an orphan: no node {} is built; correct "node", )"
                                                      "or delete the file",
                                                      in_quotes(node))});
    }
  }
  for (const auto& [edit, state, now_at] : report_overrides(world, region)) {
    const std::string reason =
        state == OverrideState::no_spawn ? fmt::format("no spawn {} is built", in_quotes(edit->spawn))
        : state == OverrideState::gone   ? "the rules no longer give it"
                                         : fmt::format("the rules now put it at {:.1f}, {:.1f}", now_at.x, now_at.y);
    if (state == OverrideState::applies && !edit->deleted &&
        overlap(edit->destination(), world.settings().bounds).empty()) {
      world.evaluator().warn(
          {edit->where,
           fmt::format("instance {} lies outside the world's bounds, so it is not built; move it, or widen them",
                       id_text(edit->id))});
    } else if (state != OverrideState::applies) {
      world.evaluator().warn(
          {edit->where,
           fmt::format(
               "the hand edit of instance {} is an orphan: {}; it is kept until `croft override` edits or reverts it",
               id_text(edit->id), reason)});
    }
  }
}

}  // namespace croft
